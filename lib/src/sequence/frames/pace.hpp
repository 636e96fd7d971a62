#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/record.hpp"
#include "skelkern/clip.hpp"

namespace skelkern::sequence {

/// How fast things happen in the training data. Frames are resampled to even ticks.
struct Pace {
  double action = 2.4;          ///< The seconds that a typical action lasts.
  double frame = 1.0 / 30;      ///< The seconds from one frame number to the next.
  bool heeds_times = true;      ///< False if training had none, so that only frames compare.
  double tick = 0.1;            ///< In seconds.
  double longest = 0;           ///< The seconds after which a live action is cut.
  std::vector<double> usual{};  ///< For each class, the seconds that it usually lasts.

  int ticks(double seconds) const {
    return std::max(1, static_cast<int>(std::lround(seconds / tick)));
  }
  double action_ticks() const { return action / tick; }
};

/// What a FrameClock needs of a model's record; with an empty one, the usual pace.
Pace stored_clock(const Record& learnt);
/// That, and all but the tick from the record of one detector. Both throw Error if damaged.
Pace stored_pace(const Record& learnt, const Record& detector, std::size_t classes);

/// The mean seconds from one frame number to the next, without any pauses; 0 if there are no times.
double frame_seconds(const Clip& clip);

/// Gives frames a time that never runs backwards, from their own times or else their numbers.
class FrameClock {
 public:
  enum class Step { next, repeat, restart };

  explicit FrameClock(const Pace& pace) : pace_(pace) {}

  Step advance(const Clip& clip, int frame);
  double now() const { return now_; }
  std::int64_t number() const { return number_.value_or(0); }

 private:
  Pace pace_;
  double now_ = 0;
  double stamp_ = NAN;
  std::optional<std::int64_t> number_;
};

}  // namespace skelkern::sequence
