#pragma once

#include "sequence/detector.hpp"
#include "skelkern/model.hpp"

namespace skelkern {

/// The model, as `sequence` sees it.
sequence::Judge judge_of(const Model& model);
/// What learn_stream left in the model, or else a detector of movement. Throws if it is damaged.
sequence::Detector detector_of(const Model& model);

}  // namespace skelkern
