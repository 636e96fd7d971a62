#pragma once

#include <cmath>
#include <span>

#include "skelkern/results.hpp"

namespace skelkern {

/// What is known of a clip that may be tested.
struct Truth {
  std::string label{};
  std::string subject{};
  double value = NAN;  ///< If the labels are numbers.
};

/// Means and breakdowns over splits that have been scored.
Evaluation summarise(std::vector<SplitResult> splits, std::span<const Truth> clips);

/// Sets a split's scores from its outcomes.
void score_split(SplitResult& split, std::span<const Truth> clips);

}  // namespace skelkern
