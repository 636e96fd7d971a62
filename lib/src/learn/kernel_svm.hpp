#pragma once

#include <armadillo>

#include "learn/svm_learner.hpp"

namespace skelkern {

/// libsvm on the fused kernel. One set of Gram matrices serves every split and every setting.
Learner kernel_svm_learner(Samples& samples, const SvmSettings& svm, const Tuning& tuning,
                           const RunOptions& run);

/// Ridge says nothing of how pairs will vote, so they are calibrated on folds of their own.
double pairwise_sharpness(const arma::mat& kernel, const TrainingSet& set, double c,
                          const RunOptions& run);

}  // namespace skelkern
