#include "formats/frame_files.hpp"

#include <charconv>
#include <map>
#include <numeric>
#include <set>

#include "base/text.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

constexpr std::string_view frame_digits = "0123456789";
constexpr std::int64_t largest_number_in_name = 1'000'000'000'000'000;

// A view into the name; empty, and at the end of its stem, if there are no digits.
std::string_view last_digits(std::string_view name) {
  const auto stem = base_name(without_camera(name));
  const auto last = stem.find_last_of(frame_digits);
  if (last == std::string_view::npos) return stem.substr(stem.size());
  auto first = stem.find_last_not_of(frame_digits, last) + 1;
  if (first > unix_time_digits && stem[first - 1] == '.') {  // perhaps of a fraction of a second
    const auto point = first - 1;
    const auto whole = stem.find_last_not_of(frame_digits, point - 1) + 1;
    if (point - whole == unix_time_digits) first = whole;
  }
  return stem.substr(first, last + 1 - first);
}

// `a/walk_030_keypoints.json` gives `a/walk`, and `a/030.json` gives `a`.
std::string video_of(std::string_view name) {
  const std::string_view before(name.data(), last_digits(name).data());
  return std::string(before.substr(0, before.find_last_not_of("_-. /") + 1));
}

}  // namespace

std::string_view without_camera(std::string_view name) {
  constexpr std::string_view mark = "_keypoints";
  const auto stem = without_extension(name);
  const auto at = stem.rfind(mark);
  const bool follows_frame = at != std::string_view::npos && at > 0 &&
                             frame_digits.find(stem[at - 1]) != std::string_view::npos;
  if (!follows_frame) return stem;
  const auto camera = stem.substr(at + mark.size());
  return has_shape(camera, "_#") || has_shape(camera, "_##") ? stem.substr(0, at + mark.size())
                                                             : stem;
}

std::optional<std::int64_t> frame_number_in(std::string_view name) {
  const auto digits = last_digits(name);
  std::int64_t number = 0;
  if (std::from_chars(digits.begin(), digits.end(), number).ec != std::errc{} ||
      number > largest_number_in_name) {
    return std::nullopt;
  }
  return number;
}

std::vector<std::int64_t> frame_numbers_in(std::span<const std::string> names) {
  std::vector<std::int64_t> numbers;
  for (const auto& name : names) {
    const auto number = frame_number_in(name);
    if (!number || (!numbers.empty() && *number <= numbers.back())) {
      numbers.resize(names.size());
      std::iota(numbers.begin(), numbers.end(), 0);
      break;
    }
    numbers.push_back(*number);
  }
  return numbers;
}

bool has_a_file_a_frame(Reading& reading, const Reading::NameTest& is_of_format,
                        const std::function<int(const InputFile&)>& vote) {
  constexpr std::size_t voters = 5;
  const std::size_t files = reading.names().size();
  if (files < 2) return false;
  std::size_t seen = 0;
  int lead = 0;
  reading.side_files(
      [&](std::string_view name) {
        return is_of_format(name) && seen++ % (1 + files / voters) == 0;
      },
      [&](const InputFile& file) {
        try {
          if (frame_number_in(file.name)) lead += vote(file);
        } catch (const Error&) {  // reading it will say what is wrong
          return;
        }
      });
  return lead > 0;
}

Reading::GroupKey clips_of_frame_files(std::span<const std::string> names) {
  std::map<std::string, int> frames_of_video;
  std::set<std::string_view> folders_with_video;
  for (const auto& name : names) {
    if (++frames_of_video[video_of(name)] != 2) continue;
    if (!folders_with_video.insert(folder_of(name)).second) return video_of;
  }
  return [](std::string_view name) { return std::string(folder_of(name)); };
}

}  // namespace skelkern
