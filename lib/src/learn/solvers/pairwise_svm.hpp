#pragma once

#include <span>

#include "learn/kernels/unit_rows.hpp"
#include "learn/solvers/linear_classifier.hpp"

namespace skelkern {

/// One-against-one machines by libsvm. Each is trained on the block of the kernel that its two
/// classes span, so the whole kernel is never held. Fills the `directions` and `bias` of `weights`,
/// whose `mean` gives the number of columns.
void fit_by_pairs(const UnitRows& rows, std::span<const int> labels, int classes, double c,
                  const RunOptions& run, LinearWeights& weights);

}  // namespace skelkern
