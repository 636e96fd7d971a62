#include "recogniser/stream/timeline.hpp"

#include "base/fail.hpp"
#include "skelkern/conform.hpp"

namespace skelkern::live {

Timeline::Timeline(const Clip& clip, const Pace& pace) : clip_(clip) {
  check_clip(clip);
  FrameClock clock(pace);
  for (int frame = 0; frame < clip.frames; ++frame) {
    if (clock.advance(clip, frame) == FrameClock::Step::restart)
      fail("{}: the frame numbers go back to {}", clip.name, clock.number());
    times_.push_back(clock.now());
  }
}

int Timeline::before(std::int64_t number) const {
  const auto& numbers = clip_.frame_numbers;
  return static_cast<int>(
      numbers.empty() ? std::clamp<std::int64_t>(number, 0, clip_.frames)
                      : std::lower_bound(numbers.begin(), numbers.end(), number) - numbers.begin());
}

double Timeline::at(std::int64_t number) const {
  const int next = before(number);
  if (next == 0) return times_.front();
  if (next == clip_.frames) return times_.back();
  const auto low = static_cast<double>(clip_.frame_number(next - 1));
  const double step = std::max(static_cast<double>(clip_.frame_number(next)) - low, 1.0);
  return std::lerp(times_[next - 1], times_[next], (static_cast<double>(number) - low) / step);
}

Clip Timeline::cut(const LabelledSpan& span) const {
  const int first = before(span.start);
  int end = before(span.end);
  if (end < clip_.frames && clip_.frame_number(end) == span.end) ++end;
  Clip clip = clip_.slice(first, std::max(end - first, 0));
  clip.label = span.label;
  return clip;
}

int class_number(std::span<const std::string> classes, const std::string& label) {
  const auto found = std::find(classes.begin(), classes.end(), label);
  return found == classes.end() ? -1 : static_cast<int>(found - classes.begin());
}

}  // namespace skelkern::live
