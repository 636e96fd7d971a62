#pragma once

#include <armadillo>

#include "learn/training_set.hpp"

namespace skelkern {

/// classes × clips: what kernel ridge regression on targets of ±1 scores each clip when its whole
/// group is left out. One inverse serves every group, which makes ridge a cheap stand-in for an SVM
/// with the same `c`.
arma::mat held_out_ridge_scores(arma::mat kernel, const TrainingSet& set, double c);

/// The mean margin of the true class over its best rival, capped so that clips that are already
/// safe do not count. It tells settings apart where accuracy would tie.
double capped_margin(const arma::mat& scores, const std::vector<int>& labels);

}  // namespace skelkern
