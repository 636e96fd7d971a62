#pragma once

#include <armadillo>

#include "base/fail.hpp"
#include "learn/solvers/libsvm.hpp"
#include "learn/training_set.hpp"

namespace skelkern {

/// The target's goals, members × outputs.
arma::mat goals_of(const TrainingSet& set);

/// The ridge that stands in for an SVM's `c`.
inline double ridge_for(double c) { return std::max(1 / (2 * c), 1e-3); }

/// The inverse of a symmetric matrix that rounding may have left just short of positive.
template <class Real>
arma::Mat<Real> steady_inverse(arma::Mat<Real> matrix) {
  arma::Mat<Real> inverse;
  for (Real more = 0.1F; !arma::inv_sympd(inverse, arma::symmatu(matrix)); more *= 10) {
    if (more > 1e9) fail("nothing can be learnt: the kernel of the training data is not finite");
    matrix.diag() += more;
  }
  return inverse;
}

/// The places of each group's members.
std::vector<arma::uvec> groups_of(const TrainingSet& set);

/// outputs × members: what ridge scores each member when its whole group is left out. With
/// A = (K + λI)⁻¹ the weights are α = A·Y, and a fit without the members g misses their goals by
/// (A_gg)⁻¹·α_g. So one inverse serves every group: a cheap stand-in for an SVM with the same `c`.
arma::mat held_out_ridge_scores(arma::mat kernel, const TrainingSet& set, double c);

/// The least-squares SVM: the very machines that those scores are of, fitted to the whole set.
Machines train_ridge(const arma::mat& kernel, const TrainingSet& set, double c);

}  // namespace skelkern
