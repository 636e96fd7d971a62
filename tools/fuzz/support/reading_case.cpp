#include "support/reading_case.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>

#include "codecs/text/words.hpp"
#include "open/open_bytes.hpp"
#include "skelkern/error.hpp"
#include "skelkern/known_layouts.hpp"

namespace skelkern::fuzz {
namespace {

constexpr std::size_t most_files = 8;

bool is_safe_name(std::string_view name) {
  constexpr std::string_view allowed =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
  return !name.empty() && name.size() < 80 && name[0] != '/' &&
         name.find_first_not_of(allowed) == std::string_view::npos &&
         name.find("..") == std::string_view::npos;
}

void set_option(std::string_view line, ReadOptions& options) {
  static const auto layouts = layout_names();
  const auto key = take_word(line);
  const std::string value(trimmed(line));
  if (key == "layout" &&
      (value == "plain" || std::count(layouts.begin(), layouts.end(), value) > 0)) {
    options.layout = value;
  }
  if (key == "format") options.format = value;
  if (key == "pattern") options.pattern = value;
  if (key == "column") options.columns.push_back(value);
  if (key == "subjects") options.subjects.push_back(value);
  if (key == "up") options.up = value;
  if (key == "units") options.units = value;
  if (key == "window") options.window = value;
  if (key == "stride") options.stride = value;
  if (key == "rate") options.rate = number_in(value).value_or(0);
  if (key == "min-confidence") options.min_confidence = number_in(value);
  if (key == "encoding") options.encoding = value;
  if (key == "axes") options.axes = value;
  if (key == "frames-per-row") options.frames_per_row = value.empty() ? 0 : value[0] - '0';
  if (key == "stills") options.stills = true;
  if (key == "fill-down") options.fill_down = true;
  if (key == "mirror") options.mirror = value == "yes";
  if (key == "skip-bad") options.skip_bad = true;
}

Dataset open_on_disk(ReadingCase& given) {
  const auto folder = fresh_folder();
  for (const auto& file : given.files) {
    const bool beside = file.name == "labels" || file.name == "layout.toml";
    const auto path = folder / (beside ? "" : "data") / file.name;
    std::error_code clash;  // a name may be both a file's and a folder's
    std::filesystem::create_directories(path.parent_path(), clash);
    std::ofstream(path, std::ios::binary) << file.bytes;
    if (beside && file.name == "labels") given.options.labels = path;
    if (beside && file.name != "labels") given.options.layout = path;
  }
  return open_dataset(folder / "data", given.options, {.threads = 1});
}

}  // namespace

ReadingCase parse_case(std::string_view input) {
  constexpr std::string_view opening = "\n==> ";
  constexpr std::string_view closing = " <==\n";
  const auto take_until = [&](std::string_view mark) {
    const auto part = input.substr(0, input.find(mark));
    input.remove_prefix(std::min(part.size() + mark.size(), input.size()));
    return part;
  };
  ReadingCase parsed;
  for (const auto line : split(take_until(opening), '\n')) set_option(line, parsed.options);
  while (!input.empty() && parsed.files.size() < most_files) {
    const auto name = take_until(closing);
    const auto bytes = take_until(opening);
    if (is_safe_name(name)) parsed.files.push_back({std::string(name), bytes});
  }
  return parsed;
}

void read_case(ReadingCase given, std::string_view extensions) {
  if (given.files.empty()) return;
  const auto& first = given.files[0];
  if (!is_one_of(extension_of(first.name), extensions)) return;
  // A copy of just its size lets the sanitiser see a read past the end.
  const std::vector<char> bytes(first.bytes.begin(), first.bytes.end());
  try {
    const bool in_memory =
        given.files.size() == 1 && !is_one_of(extension_of(first.name), "zip tar");
    const Dataset data = in_memory
                             ? open_bytes(first.name, {bytes.data(), bytes.size()}, given.options)
                             : open_on_disk(given);
    for (std::size_t index = 0; index < std::min<std::size_t>(data.size(), 16); ++index) {
      const Clip clip = data.clip(index);
      require(clip.layout && *clip.layout == *data.layout(), "a clip has the data set's layout");
      require(clip.frames == data.infos()[index].frames, "a clip has the frames that are listed");
      require_sound(clip);
    }
    if (data.size() > 0) require_sound(data.recordings().recording(0).clip);
  } catch (const Error&) {
    return;
  }
}

void require_sound(const Clip& clip) {
  const auto frames = static_cast<std::size_t>(clip.frames);
  const auto& numbers = clip.frame_numbers;
  require(clip.people > 0 && clip.frames > 0, "a clip is not empty");
  require(clip.coordinates.size() == frames * clip.people * clip.layout->size() * clip.layout->axes,
          "the coordinates fill the clip");
  require(clip.scores.size() == frames * clip.layout->scores.size(), "each frame has its scores");
  require(clip.confidences.empty() ||
              clip.confidences.size() * clip.layout->axes == clip.coordinates.size(),
          "each joint has a confidence");
  require(clip.times.empty() || clip.times.size() == frames, "each frame has a time");
  require(numbers.empty() || numbers.size() == frames, "each frame has a number");
  require(std::adjacent_find(numbers.begin(), numbers.end(), std::greater_equal()) == numbers.end(),
          "the frame numbers rise");
  require(std::all_of(clip.times.begin(), clip.times.end(),
                      [](double time) { return std::isfinite(time); }),
          "the times are finite");
  require(std::none_of(clip.coordinates.begin(), clip.coordinates.end(),
                       [](float value) { return std::isinf(value); }),
          "no coordinate is infinite");
}

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "It does not hold that %s\n", what);
  std::abort();
}

std::filesystem::path fresh_folder() {
  struct Home {
    std::string path = std::filesystem::temp_directory_path() / "skelkern-fuzz-XXXXXX";
    Home() { require(mkdtemp(path.data()) != nullptr, "a temporary folder can be made"); }
    ~Home() { std::filesystem::remove_all(path); }
  };
  static const Home home;
  // One level down, as readers look for side files in the folder above their data.
  auto folder = std::filesystem::path(home.path) / "case";
  std::filesystem::remove_all(folder);
  std::filesystem::create_directory(folder);
  return folder;
}

}  // namespace skelkern::fuzz
