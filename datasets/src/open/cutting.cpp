#include "open/cutting.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/fail.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

struct WindowLength {
  double amount = 0;
  bool in_seconds = false;
};

// A whole number counts frames; a unit or a decimal point means time.
WindowLength window_length(std::string_view option, std::string_view text) {
  const auto digits = text.substr(0, text.find_first_not_of("0123456789."));
  const auto unit = lower_case(trimmed(text.substr(digits.size())));
  const bool fraction = digits.find('.') != std::string_view::npos;
  const bool in_seconds =
      unit == "s" || unit == "sec" || unit == "ms" || (unit.empty() && fraction);
  const bool in_frames = !fraction && (unit.empty() || unit == "f" || unit == "frames");
  const double amount = number_in(digits).value_or(0) / (unit == "ms" ? 1000 : 1);
  if ((!in_seconds && !in_frames) || amount < 1e-3 || amount > 1e9) {
    fail<UsageError>("{} is {}; expected frames such as 45, or seconds such as 1.5s", option,
                     excerpt(text));
  }
  return {amount, in_seconds};
}

Clip named_slice(const Clip& clip, int first, int count) {
  Clip part = clip.slice(first, count);
  if (count == 0) return part;
  const auto uncut = recording_in_name(clip.name);
  const std::string_view source = uncut.empty() ? clip.name : uncut;
  if (part.recording.empty()) part.recording = source;
  part.name = fmt::format("{}@{}-{}", source, part.frame_number(0), part.frame_number(count - 1));
  return part;
}

}  // namespace

Clip cut_span(const Clip& recording, const LabelledSpan& span) {
  const auto& numbers = recording.frame_numbers;
  const auto frames_before = [&](std::int64_t number) {
    return static_cast<int>(numbers.empty()
                                ? std::clamp<std::int64_t>(number, 0, recording.frames)
                                : std::lower_bound(numbers.begin(), numbers.end(), number) -
                                      numbers.begin());
  };
  const int first = frames_before(span.start);
  Clip clip = named_slice(recording, first, std::max(frames_before(span.end + 1) - first, 0));
  clip.label = span.label;
  if (!span.subject.empty()) clip.subject = span.subject;
  return clip;
}

std::string_view recording_in_name(std::string_view name) {
  const auto mark = name.rfind('@');
  if (mark == std::string_view::npos) return {};
  const auto range = name.substr(mark + 1);
  const bool is_range = range.find_first_not_of("0123456789-") == std::string_view::npos &&
                        range.find('-', 1) != std::string_view::npos;
  return name.substr(0, is_range ? mark : 0);
}

std::optional<std::pair<double, double>> range_in_name(std::string_view name) {
  if (recording_in_name(name).empty()) return std::nullopt;
  const auto range = name.substr(name.rfind('@') + 1);
  const auto dash = range.find('-', 1);
  const auto first = number_in(range.substr(0, dash));
  const auto last = number_in(range.substr(dash + 1));
  return first && last ? std::optional(std::pair(*first, *last)) : std::nullopt;
}

Windows::Windows(const ReadOptions& options) {
  if (options.window.empty() || options.window == "none") {
    if (!options.stride.empty()) fail<UsageError>("‹stride› needs ‹window›");
    return;
  }
  if (options.stills) fail<UsageError>("‹stills› and ‹window› exclude one another");
  const auto window = window_length("‹window›", options.window);
  length_ = window.amount;
  in_seconds_ = window.in_seconds;
  stride_ = in_seconds_ ? length_ / 2 : std::ceil(length_ / 2);
  if (options.stride.empty()) return;
  const auto stride = window_length("‹stride›", options.stride);
  if (stride.in_seconds != in_seconds_) {
    fail<UsageError>("‹window› and ‹stride› must both be in frames, or both in seconds");
  }
  stride_ = stride.amount;
}

void Windows::cut(const Clip& clip, std::string_view where,
                  const std::function<void(Clip)>& take) const {
  std::vector<double> clock = clip.times;
  if (!in_seconds_) {
    clock.resize(clip.frames);
    std::iota(clock.begin(), clock.end(), 0.0);
  } else if (clock.empty()) {
    fail("{}: a window in seconds needs the frame rate; give ‹rate›, or ‹window› in frames", where);
  }
  const double step = (clock.back() - clock.front()) / std::max(clip.frames - 1, 1);
  const auto frame_at = [&](double time) {
    return static_cast<int>(std::lower_bound(clock.begin(), clock.end(), time - step / 2) -
                            clock.begin());
  };
  int first = 0;
  for (; first < clip.frames && clock[first] + length_ <= clock.back() + 1.5 * step;
       first = std::max(first + 1, frame_at(clock[first] + stride_))) {
    const int count = std::max(frame_at(clock[first] + length_) - first, 1);
    take(named_slice(clip, first, count));
  }
  if (first == 0) take(clip);
}

std::string Windows::description() const {
  const auto* unit = in_seconds_ ? "s" : "frames";
  return fmt::format("{} {} long, one every {} {}", length_, unit, stride_, unit);
}

}  // namespace skelkern
