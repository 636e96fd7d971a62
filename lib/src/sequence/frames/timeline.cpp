#include "sequence/frames/timeline.hpp"

#include "base/fail.hpp"

namespace skelkern::sequence {

Timeline::Timeline(const Clip& clip, const Pace& pace) : clip_(clip) {
  FrameClock clock(pace);
  for (int frame = 0; frame < clip.frames; ++frame) {
    if (clock.advance(clip, frame) == FrameClock::Step::restart)
      fail("{}: the frame numbers go back to {}", clip.name, clock.number());
    times_.push_back(clock.now());
  }
}

double Timeline::at(std::int64_t number) const {
  const int next = clip_.frames_before(number);
  if (next == 0) return times_.front();
  if (next == clip_.frames) return times_.back();
  const auto low = static_cast<double>(clip_.frame_number(next - 1));
  const double step = std::max(static_cast<double>(clip_.frame_number(next)) - low, 1.0);
  return std::lerp(times_[next - 1], times_[next], (static_cast<double>(number) - low) / step);
}

std::pair<int, int> Timeline::frames_of(const LabelledSpan& span) const {
  const int first = clip_.frames_before(span.start);
  int end = clip_.frames_before(span.end);
  if (end < clip_.frames && clip_.frame_number(end) == span.end) ++end;
  return {first, std::max(end - first, 0)};
}

int class_number(std::span<const std::string> classes, const std::string& label) {
  const auto found = std::find(classes.begin(), classes.end(), label);
  return found == classes.end() ? -1 : static_cast<int>(found - classes.begin());
}

}  // namespace skelkern::sequence
