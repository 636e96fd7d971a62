#pragma once

#include "recogniser/stream/lesson.hpp"

namespace skelkern::live {

/// Kernel ridge regression from a sample of contexts to 1 for the action under way and 0 for the
/// rest. Its thresholds are those that find held-out subjects' actions best.
Detector fit_detector(const Lesson& lesson, const RunOptions& run);

/// Scores for the first ticks of a passage, ticks × classes, from fits that never saw them.
struct HeldOut {
  const Passage* passage = nullptr;
  std::vector<float> scores{};
};

/// The lesson's rules, with the peak and mass that give the best F1.
RunRules choose_rules(const Lesson& lesson, std::span<const HeldOut> held_out);

}  // namespace skelkern::live
