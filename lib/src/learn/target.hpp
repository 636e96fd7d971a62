#pragma once

#include <cstddef>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

namespace skelkern {

/// A smooth measure of how bad scores are.
struct Loss {
  std::vector<double> each{};    ///< The members' shares of it.
  std::vector<double> slopes{};  ///< Of their sum, by each score.

  double total() const { return std::accumulate(each.begin(), each.end(), 0.0); }
};

/// What is to be learnt of each member of a set. Sampling, folds, tuning and the scoring of
/// held-out members ask only this; a solver may ask for one kind. Scores are members × outputs.
class Target {
 public:
  virtual ~Target() = default;
  virtual std::shared_ptr<const Target> subset(std::span<const std::size_t> places) const = 0;
  /// For each member, from 0. A sample draws evenly from the strata, and nothing can be learnt of
  /// one that is held out whole.
  virtual std::span<const int> strata() const = 0;
  virtual int outputs() const = 0;
  /// The scores that least squares should aim at.
  virtual std::vector<double> goals() const = 0;
  /// How good the scores are, finely enough to tell like settings apart. Higher is better.
  virtual double merit(std::span<const double> scores) const = 0;
  /// The same by the usual measure, for scores of any scale.
  virtual double accuracy(std::span<const double> scores) const = 0;
  /// The factor that calibrates the scores.
  virtual double sharpness(std::span<const double> scores) const = 0;
  /// For each output, what to add to its scores before that factor. With a `balance` of 1, a rare
  /// stratum is judged as if it were about as common as the others.
  virtual std::vector<double> offsets(double sharpness, double balance) const = 0;
  virtual Loss loss(std::span<const double> scores) const = 0;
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
  int outputs() const override { return count; }
  std::vector<double> goals() const override;
  /// The mean margin of the true class over its best rival, capped so that members that are already
  /// safe do not count.
  double merit(std::span<const double> scores) const override;
  double accuracy(std::span<const double> scores) const override;
  double sharpness(std::span<const double> scores) const override;
  std::vector<double> offsets(double sharpness, double balance) const override;
  /// Cross-entropy at the best sharpness, with the classes counting alike.
  Loss loss(std::span<const double> scores) const override;
};

/// A number for each member. There is one output, whose goal is the number in standard deviations
/// from the mean. Calibrated, it is the number itself.
class Numbers final : public Target {
 public:
  /// They must not all be the same.
  explicit Numbers(const std::vector<double>& values);

  std::shared_ptr<const Target> subset(std::span<const std::size_t> places) const override;
  std::span<const int> strata() const override { return one_stratum_; }
  int outputs() const override { return 1; }
  std::vector<double> goals() const override { return goals_; }
  /// Minus the loss.
  double merit(std::span<const double> scores) const override;
  double accuracy(std::span<const double> scores) const override { return 1 + merit(scores); }
  double sharpness(std::span<const double> scores) const override;
  std::vector<double> offsets(double sharpness, double balance) const override;
  /// The mean squared error at the best sharpness.
  Loss loss(std::span<const double> scores) const override;

 private:
  double gain(std::span<const double> scores) const;

  double mean_ = 0;
  double deviation_ = 0;
  std::vector<double> goals_;
  std::vector<int> one_stratum_;
};

}  // namespace skelkern
