#pragma once

#include <armadillo>

#include "toolbox/adaptation/so_hot.hpp"

namespace skelkern {

/// A squared distance between two sets of columns, and its gradient with respect to each.
struct SetGap {
  double value = 0;
  arma::mat by_x{};
  arma::mat by_y{};
};

/// Order 1 compares the means. Higher orders compare the scatter tensors, mean((x − μ)⊗…⊗(x − μ)),
/// through the polynomial kernel of that degree, without forming them.
SetGap moment_gap(const arma::mat& x, const arma::mat& y, int order);

/// What So-HoT minimises over a map S for the source, S + Δ for the target, and a classifier W, b:
/// each domain's mean cross-entropy, the gaps between the domains within each class, and penalties
/// on W, on Δ, on S leaving its start, and on mapped clips longer than 1.
class SoHotLoss {
 public:
  /// `points` has a column for each clip, with the strongest principal component first.
  SoHotLoss(arma::mat points, const TrainingSet& set, std::size_t first_target,
            const AlignmentOptions& settings);

  /// How many parameters there are: all four, flattened. At 0, S keeps the leading components.
  std::size_t size() const;
  /// The loss, and its gradient.
  double operator()(const double* parameters, double* gradient) const;
  /// The parameters after at most `steps` of L-BFGS from 0.
  std::vector<double> minimum(int steps) const;
  /// [W·(S + Δ), b]: the scores of a point of the target.
  arma::mat target_classifier(const std::vector<double>& parameters) const;

 private:
  struct Unknowns;
  Unknowns unflattened(const double* next) const;
  double alignment(const arma::mat& mapped, arma::mat& by_mapped) const;

  arma::mat points_;
  arma::uvec targets_;  // the places of the target's points
  arma::mat target_points_;
  std::vector<int> labels_;
  arma::vec shares_;                                        // of the cross-entropy
  std::vector<std::pair<arma::uvec, arma::uvec>> members_;  // of each class: source, target
  AlignmentOptions settings_;
};

}  // namespace skelkern
