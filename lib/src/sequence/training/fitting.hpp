#pragma once

#include "sequence/detector.hpp"
#include "sequence/training/lesson.hpp"

namespace skelkern::sequence {

struct FittedDetectors {
  Record learnt{};   ///< For Detectors, and for the model's file.
  double merit = 0;  ///< With their subjects held out.
};

/// Teaches the plan's learner which state is under way at a sample of the ticks, and then settles
/// the dials on held-out scores. There must be a lesson.
FittedDetectors fit_detectors(std::span<const Lesson> lessons, const SequencePlan& plan,
                              const RunOptions& given);

}  // namespace skelkern::sequence
