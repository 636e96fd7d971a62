#include "sequence/frames/pace.hpp"

#include <limits>
#include <numeric>
#include <utility>
#include "base/fail.hpp"
#include "base/quantile.hpp"

namespace skelkern::sequence {

Pace stored_clock(const Record& learnt) {
  if (learnt.entries().empty()) return {};
  return {.frame = learnt.number("frame_seconds", 1e-6, 10),
          .heeds_times = learnt.number("heeds_times") != 0};
}

Pace stored_pace(const Record& learnt, const Record& detector, std::size_t classes) {
  Pace pace = stored_clock(learnt);
  pace.action = detector.number("action_seconds", 0.1, 60);
  pace.longest = detector.number("longest", 1, 600);
  pace.usual = detector.array<double>("durations", {classes}).values;
  if (std::ranges::min(pace.usual) <= 0) fail("`durations` are not all positive");
  return pace;
}

double frame_seconds(const Clip& clip) {
  std::vector<double> steps;
  for (int frame = 1; frame < std::ssize(clip.times); ++frame) {
    const double numbers = static_cast<double>(clip.frame_number(frame)) -
                           static_cast<double>(clip.frame_number(frame - 1));
    if (numbers > 0) steps.push_back((clip.times[frame] - clip.times[frame - 1]) / numbers);
  }
  const double pause = std::max(10 * quantile(steps, 0.9), 1.0);  // a coarse clock steps by seconds
  std::erase_if(steps, [&](double step) { return !(step <= pause); });
  return steps.empty()
             ? 0
             : std::reduce(steps.begin(), steps.end()) / static_cast<double>(steps.size());
}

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
