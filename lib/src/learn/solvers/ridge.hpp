#pragma once

#include <armadillo>

#include "learn/training_set.hpp"

namespace skelkern {

/// outputs × clips: what kernel ridge regression on the target's goals scores each clip when its
/// whole group is left out. One inverse serves every group, which makes ridge a cheap stand-in for
/// an SVM with the same `c`.
arma::mat held_out_ridge_scores(arma::mat kernel, const TrainingSet& set, double c);

}  // namespace skelkern
