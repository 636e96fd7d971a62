#pragma once

#include "learn/learner.hpp"
#include "skelkern/adaptation.hpp"

// Supervised domain adaptation by aligning second- and higher-order scatter tensors (So-HoT). Each
// domain has a linear map from the fused kernel's space to a small one, where one softmax
// classifier serves both and each class's mean and scatter are drawn together.

namespace skelkern {

/// Rows of the features from `first_target` on are of the target domain. The Fit scores every clip
/// as one of the target, and its classifier is an ordinary linear one.
Learner so_hot_learner(Samples& samples, std::size_t first_target, const AlignmentOptions& settings,
                       const Tuning& tuning, const RunOptions& run);

}  // namespace skelkern
