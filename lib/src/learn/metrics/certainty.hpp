#pragma once

#include <span>

#include "learn/metrics/summary.hpp"

namespace skelkern {

/// A 95% interval for the mean of the splits' accuracies: Wilson's, for the number of independent
/// clips that would vary as much as the tested subjects do (after Korn and Graubard). A clip that
/// several splits test counts once. With under three subjects, clips are taken to be independent.
Bounds accuracy_interval(std::span<const SplitResult> splits, std::span<const Truth> clips);

/// The expected calibration error: answers are put in ten bins by their score, and each bin's mean
/// score is compared with the share of it that was right.
double calibration_error(std::span<const SplitResult> splits);

}  // namespace skelkern
