#pragma once

#include <span>

#include "skelkern/clip.hpp"
#include "skelkern/results.hpp"

namespace skelkern {

/// Means and breakdowns over splits that have been scored.
Evaluation summarise(std::vector<SplitResult> splits, std::span<const ClipInfo> clips);

/// Sets a split's two accuracies from its outcomes.
void score_split(SplitResult& split, std::span<const ClipInfo> clips);

}  // namespace skelkern
