#pragma once

#include <span>
#include <vector>

#include "learn/target.hpp"

namespace skelkern {

/// The softmax of `sharpness` times the scores.
std::vector<double> probabilities(std::span<const double> scores, double sharpness);

/// The sharpness under which held-out scores, clips × classes, make their labels likeliest.
/// As in Platt's scaling, each label is doubted a little, so a flawless set gives a finite answer.
double fit_sharpness(std::span<const double> scores, std::span<const int> labels);

/// The weighted mean of minus the log likelihood, with labels doubted likewise, at the sharpness
/// that makes it least.
Loss cross_entropy(std::span<const double> scores, std::span<const int> labels,
                   std::span<const double> weights);

}  // namespace skelkern
