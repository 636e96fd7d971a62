#pragma once

#include "sequence/detector.hpp"
#include "sequence/training/lesson.hpp"

namespace skelkern::sequence {

struct FittedDetector {
  Record learnt{};   ///< For a Detector, and for the model's file.
  double merit = 0;  ///< The F1 of its bouts, with their subjects held out.
};

/// Teaches the plan's learner which action is under way at a sample of the ticks, and then settles
/// its decoder on held-out scores. The lesson must have passages.
FittedDetector fit_detector(const Lesson& lesson, const SequencePlan& plan, const Judge& judge,
                            const RunOptions& run);

}  // namespace skelkern::sequence
