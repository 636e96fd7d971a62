#include "sequence/frames/pace.hpp"

#include <limits>
#include <utility>

namespace skelkern::sequence {

FrameClock::Step FrameClock::advance(const Clip& clip, int frame) {
  constexpr double longest_step = 3600;  // a wild stamp must not cost the clock its precision
  const bool counts_on = number_ && *number_ < std::numeric_limits<std::int64_t>::max();
  const std::int64_t number = !clip.frame_numbers.empty() ? clip.frame_numbers[frame]
                              : counts_on                 ? *number_ + 1
                                                          : 0;
  if (number_ == number) return Step::repeat;
  const double stamp = pace_.heeds_times && !clip.times.empty() ? clip.times[frame] : NAN;
  const double timed = stamp - std::exchange(stamp_, stamp);
  const auto before = std::exchange(number_, number);
  if (!before) return Step::next;
  if (number < *before) return Step::restart;
  const double counted = (static_cast<double>(number) - static_cast<double>(*before)) * pace_.frame;
  now_ += std::min(timed >= 0 ? timed : counted, longest_step);
  return Step::next;
}

}  // namespace skelkern::sequence
