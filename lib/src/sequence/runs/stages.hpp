#pragma once

#include <functional>
#include <span>

#include "base/record.hpp"
#include "sequence/runs/follower.hpp"

// Runs of scores, each judged by the model of clips. This serves models that have no detectors:
// those stored by release 0.1.0, which bring their own scores, and those that learnt none, for
// which a run is a burst of movement.

namespace skelkern::sequence::runs {

/// A row of numbers for each tick of one person.
struct FrameFeatures {
  std::size_t size = 0;
  int behind = 0;  ///< The ticks before and after a moment that bear on it.
  int ahead = 0;
  std::function<void(std::span<const Tick> ticks, int at, std::span<float> row)> describe{};
};

/// Beyond either end of the ticks, the end stands in.
inline const Tick& nearest_tick(std::span<const Tick> ticks, int at) {
  return ticks[std::clamp(at, 0, static_cast<int>(ticks.size()) - 1)];
}

FrameFeatures context(const Layout& layout, const Pace& pace);
/// One number from 0 to 1: whether the body is on the move.
FrameFeatures stir(const Pace& pace);

using TickScorer = std::function<std::vector<float>(std::vector<float> row)>;

/// Weighted sums of k = exp(−‖(row − mean)·scale − landmark‖²). NaN counts as the mean.
TickScorer landmark_scorer(const Record& learnt, std::size_t width, std::size_t classes);

/// A time in which one class has the best score. It outlives a brief lead by another.
struct Run {
  int label = 0;
  double onset = 0;  ///< When any class began to score: actions often start alike.
  double start = 0;  ///< When this one took the lead.
  double end = 0;
  std::vector<double> masses{};  ///< For each class, the integral of its score above 0.
  double peak = 0;
};

struct RunRules {
  double peak = 0;        ///< The score that a run must reach.
  double mass = 0;        ///< The share of its class's usual length that its masses must sum to.
  double patience = 0.2;  ///< The seconds of silence that end it.
};

class RunFinder {
 public:
  RunFinder(const RunRules& rules, Pace pace) : rules_(rules), pace_(std::move(pace)) {}

  /// Both append the runs that have ended, and were high, heavy and long enough.
  void add(std::span<const float> scores, double time, std::vector<Run>& ended);
  void finish(std::vector<Run>& ended) { close(HUGE_VAL, ended); }

 private:
  void extend(int label, std::span<const float> scores, double time);
  bool counts(const Run& run) const;
  void close(double time, std::vector<Run>& ended);

  RunRules rules_;
  Pace pace_;
  bool stirring_ = false;
  double onset_ = 0;
  std::vector<Run> open_;
};

}  // namespace skelkern::sequence::runs
