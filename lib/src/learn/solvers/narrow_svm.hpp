#pragma once

#include "learn/kernels/unit_rows.hpp"
#include "learn/solvers/linear_classifier.hpp"
#include "learn/solvers/memory_plan.hpp"

namespace skelkern {

/// Tunes on a sample of `set` and fits all of it, by pairs or by descent as `plan` says, holding
/// nothing but 8-bit copies of the rows in use. The Fit cannot `score`. `samples` and `set` must
/// outlive the Trial.
Trial narrow_svm_trial(const Samples& samples, const TrainingSet& set, const SvmSettings& svm,
                       const Tuning& tuning, const MemoryPlan& plan, Findings& findings,
                       const RunOptions& run);

// The two solvers, in pairwise_svm.cpp and dual_descent.cpp. Each fills the `directions` and the
// `bias` of `weights`, which have their shapes already.

void fit_by_pairs(const UnitRows& rows, const Classes& classes, double c, const RunOptions& run,
                  LinearWeights& weights);
void fit_by_descent(const UnitRows& rows, const TrainingSet& set, const SvmSettings& svm,
                    const RunOptions& run, LinearWeights& weights);

}  // namespace skelkern
