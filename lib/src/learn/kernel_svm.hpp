#pragma once

#include "learn/svm_learner.hpp"

namespace skelkern {

/// libsvm on the fused kernel. One set of Gram matrices serves every split and every setting.
Learner kernel_svm_learner(Samples& samples, const SvmSettings& svm, const Tuning& tuning,
                           const RunOptions& run);

}  // namespace skelkern
