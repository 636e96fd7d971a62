#pragma once

#include "learn/libsvm.hpp"
#include "learn/linear_classifier.hpp"

namespace skelkern {

/// Turns dual machines into directions in feature space, Σᵢ coefficientᵢ·G·(xᵢ − mean) over the
/// training `rows`, so that a model need not keep its support vectors.
LinearWeights primal_weights(const Features& features, const Columns& columns,
                             std::span<const std::size_t> rows, const Metric& metric,
                             const Machines& machines, const RunOptions& run);

}  // namespace skelkern
