#pragma once

#include "learn/solvers/memory_plan.hpp"

namespace skelkern {

/// Tunes on a sample of `set` and fits all of it, by pairs or by descent as `plan` says, holding
/// nothing but 8-bit copies of the rows in use. The Fit cannot `score`. `samples` and `set` must
/// outlive the Trial.
Trial narrow_svm_trial(const Samples& samples, const TrainingSet& set, const SvmSettings& svm,
                       const Tuning& tuning, const MemoryPlan& plan, Findings& findings,
                       const RunOptions& run);

}  // namespace skelkern
