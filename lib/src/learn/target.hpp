#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace skelkern {

/// What is to be learnt of each member of a set. Sampling, folds, tuning and the scoring of
/// held-out members ask only this; a solver may ask for one kind. Scores are members × outputs.
class Target {
 public:
  virtual ~Target() = default;
  virtual std::shared_ptr<const Target> subset(std::span<const std::size_t> places) const = 0;
  /// For each member, from 0. A sample draws evenly from the strata, and nothing can be learnt of
  /// one that is held out whole.
  virtual std::span<const int> strata() const = 0;
  /// The scores that least squares should aim at.
  virtual std::vector<double> goals() const = 0;
  /// How good the scores are, finely enough to tell like settings apart. Higher is better.
  virtual double merit(std::span<const double> scores) const = 0;
  /// The same by the usual measure, for scores of any scale.
  virtual double accuracy(std::span<const double> scores) const = 0;
  /// The factor that calibrates the scores.
  virtual double sharpness(std::span<const double> scores) const = 0;
};

/// A class for each member. There is an output for each class, with a goal of 1 or −1.
struct Classes final : Target {
  std::vector<int> labels;  ///< From 0.
  int count;

  Classes(std::vector<int> own, int classes) : labels(std::move(own)), count(classes) {}
  /// The labels, with −1 at `places`: how solvers are told to leave members out.
  std::vector<int> without(std::span<const std::size_t> places) const;

  std::shared_ptr<const Target> subset(std::span<const std::size_t> places) const override;
  std::span<const int> strata() const override { return labels; }
  std::vector<double> goals() const override;
  /// The mean margin of the true class over its best rival, capped so that members that are already
  /// safe do not count.
  double merit(std::span<const double> scores) const override;
  double accuracy(std::span<const double> scores) const override;
  double sharpness(std::span<const double> scores) const override;
};

}  // namespace skelkern
