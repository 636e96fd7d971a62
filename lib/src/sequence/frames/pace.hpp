#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "skelkern/clip.hpp"

namespace skelkern::sequence {

/// How fast things happen in the training data. Frames are resampled to even ticks.
struct Pace {
  double action = 2.4;          ///< The seconds that a typical action lasts.
  double frame = 1.0 / 30;      ///< The seconds from one frame number to the next.
  bool heeds_times = true;      ///< False if training had none, so that only frames compare.
  double longest = 0;           ///< The seconds after which an action is cut.
  std::vector<double> usual{};  ///< For each class, the seconds that it usually lasts.

  double tick() const { return std::clamp(action / 24, 1.0 / 30, 0.1); }
  int ticks(double seconds) const {
    return std::max(1, static_cast<int>(std::lround(seconds / tick())));
  }
};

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
