#pragma once

#include <armadillo>

#include "learn/training_set.hpp"

namespace skelkern {

/// The target's goals, members × outputs.
arma::mat goals_of(const TrainingSet& set);

/// outputs × members: what ridge scores each member when its whole group is left out. With
/// A = (K + λI)⁻¹ the weights are α = A·Y, and a fit without the members g misses their goals by
/// (A_gg)⁻¹·α_g. So one inverse serves every group: a cheap stand-in for an SVM with the same `c`.
arma::mat held_out_ridge_scores(arma::mat kernel, const TrainingSet& set, double c);

}  // namespace skelkern
