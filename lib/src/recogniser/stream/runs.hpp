#pragma once

#include <span>
#include <vector>

namespace skelkern::live {

/// What it takes for a run of scores to count as an action.
struct RunRules {
  double peak = 0.45;               ///< The score that it must reach.
  double mass = 0.25;               ///< Its masses' sum, as a share of the class's usual seconds.
  double patience = 0.2;            ///< The seconds of silence that end it.
  double longest = 20;              ///< The seconds after which it is cut.
  std::vector<double> durations{};  ///< For each class, the seconds that it usually lasts.
};

/// A time in which one class had the best score.
struct Run {
  int label = 0;
  double onset = 0;  ///< When any class began to score: actions often start alike.
  double start = 0;
  double end = 0;
  double peak = 0;
  std::vector<double> masses{};  ///< For each class, the integral of its score above 0.
};

/// Joins the scores of ticks into runs. A run outlives a brief lead by another class.
class RunFinder {
 public:
  RunFinder(RunRules rules, double tick) : rules_(std::move(rules)), tick_(tick) {}

  /// Both append the runs that have ended and that count.
  void add(std::span<const float> scores, double time, std::vector<Run>& ended);
  void finish(std::vector<Run>& ended);

 private:
  void extend(int label, std::span<const float> scores, double time);
  bool counts(const Run& run) const;
  void close(double time, std::vector<Run>& ended);

  RunRules rules_;
  double tick_;
  bool stirring_ = false;
  double onset_ = 0;
  std::vector<Run> open_;
};

}  // namespace skelkern::live
