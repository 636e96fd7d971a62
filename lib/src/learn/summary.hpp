#pragma once

#include <span>

#include "skelkern/clip.hpp"
#include "skelkern/results.hpp"

namespace skelkern {

/// Scores the splits' outcomes against the clips' labels.
Evaluation summarise(std::vector<SplitResult> splits, std::span<const ClipInfo> clips);

/// Sets a split's two accuracies from its outcomes.
void score_split(SplitResult& split, std::span<const ClipInfo> clips);

}  // namespace skelkern
