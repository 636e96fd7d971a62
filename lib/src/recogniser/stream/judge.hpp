#pragma once

#include <optional>

#include "recogniser/stream/detector.hpp"

namespace skelkern::live {

/// The class of the frames that a run picked out, by the model and the detector together. Nothing
/// if the movement is too slight or too brief for that class, or the model does not know it.
std::optional<ClassScore> judge(const Model& model, const Detector& detector, const Run& run,
                                const Clip& clip);

}  // namespace skelkern::live
