#pragma once

#include <vector>

#include "learn/columns.hpp"
#include "learn/selection/held_out_loss.hpp"

namespace skelkern {

/// The parts' weights, summing to 1, that held-out groups give evidence for. They move from the
/// starting ones only as far as the evidence is strong, and an optional part comes in only if it
/// clearly helps.
std::vector<double> weights_by_evidence(const HeldOutLoss& loss, const TrainingSet& set,
                                        const Columns& columns);

}  // namespace skelkern
