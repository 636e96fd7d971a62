#pragma once

#include <span>
#include <vector>

namespace skelkern {

/// The softmax of `sharpness` times the scores.
std::vector<double> probabilities(std::span<const double> scores, double sharpness);

/// The sharpness under which held-out scores, clips × classes, make their labels likeliest.
/// As in Platt's scaling, each label is doubted a little, so a flawless set gives a finite answer.
double fit_sharpness(std::span<const double> scores, std::span<const int> labels);

}  // namespace skelkern
