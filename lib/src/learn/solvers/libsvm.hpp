#pragma once

#include <armadillo>
#include <span>

#include "learn/solvers/strategy.hpp"
#include "learn/training_set.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern {

/// Binary machines in dual form: they decide coefficientsᵀ·k + bias, for a clip's kernel values k.
struct Machines {
  arma::mat coefficients{};  ///< training rows × machines
  arma::vec bias{};
  Strategy strategy = Strategy::one_against_rest;

  /// How many classes they score.
  int outputs() const;
  /// For each column of training × clips.
  std::vector<std::vector<double>> scores(const arma::mat& kernel) const;
};

/// Trains libsvm's C-SVC on a precomputed kernel of about unit diagonal. Rows labelled −1 are left
/// out, and a machine with no rows on one side decides for the other.
Machines train_libsvm(const arma::mat& kernel, std::span<const int> labels, int classes,
                      Strategy strategy, double c, const RunOptions& run);

/// Regression does not mind errors below this many standard deviations.
inline constexpr double regression_tube = 0.05;

/// libsvm's ε-SVR, likewise: one machine.
Machines train_regression(const arma::mat& kernel, std::vector<double> goals, double c);

/// Ridge says nothing of how pairs will vote, so they are calibrated on folds of their own.
double pairwise_sharpness(const arma::mat& kernel, const TrainingSet& set, double c,
                          const RunOptions& run);

}  // namespace skelkern
