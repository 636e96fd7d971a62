#pragma once

#include <span>

#include "skelkern/results.hpp"

namespace skelkern {

/// Over all the splits' answers together, since one subject's clips may all have one number.
NumericScores numeric_scores(std::span<const SplitResult> splits);

}  // namespace skelkern
