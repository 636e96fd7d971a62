#pragma once

#include <armadillo>

#include "learn/training_set.hpp"

namespace skelkern {

/// Kernel ridge regression, with any members left out at little cost. With A = (K + λI)⁻¹ the
/// weights are α = A·Y, and a fit without the members g misses their goals by (A_gg)⁻¹·α_g.
template <class Real>
class Ridge {
 public:
  using Matrix = arma::Mat<Real>;

  /// `goals` are members × outputs, as are the weights.
  Ridge(Matrix kernel, Real penalty, const Matrix& goals);

  const Matrix& weights() const { return weights_; }
  /// The goals of `members`, less the scores that a fit without them gives them.
  Matrix errors_without(const arma::uvec& members) const;
  /// The weights of that fit.
  Matrix weights_without(const arma::uvec& members) const;

 private:
  Matrix inverse_;
  Matrix weights_;
};

/// The target's goals, members × outputs.
arma::mat goals_of(const TrainingSet& set);

/// outputs × members: what ridge scores each member when its whole group is left out. One inverse
/// serves every group, which makes ridge a cheap stand-in for an SVM with the same `c`.
arma::mat held_out_ridge_scores(arma::mat kernel, const TrainingSet& set, double c);

}  // namespace skelkern
