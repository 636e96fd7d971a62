#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "skelkern/choice.hpp"

namespace skelkern {

/// What one split's model said of one test clip.
struct Outcome {
  std::size_t clip = 0;
  std::string predicted{};
  double score = 0;
};

struct SplitResult {
  std::string name{};
  std::size_t training_clips = 0;
  double accuracy = 0;
  double balanced_accuracy = 0;  ///< The mean recall of the classes that were tested.
  std::vector<Choice> choices{};
  std::vector<Outcome> outcomes{};
};

/// Counts are pooled over the splits.
struct ClassResult {
  std::string label{};
  std::size_t tested = 0;
  double precision = 0;
  double recall = 0;
};

struct SubjectResult {
  std::string subject{};
  std::size_t tested = 0;
  double accuracy = 0;
};

/// Shares run from 0 to 1.
struct Evaluation {
  double accuracy = 0;           ///< The mean over the splits.
  double spread = 0;             ///< Their sample standard deviation.
  double balanced_accuracy = 0;  ///< The mean over the splits.
  std::size_t dimensions = 0;    ///< Of the descriptors together, or of their sparse codes.
  std::vector<SplitResult> splits{};
  std::vector<ClassResult> classes{};
  std::vector<SubjectResult> subjects{};
  std::vector<std::vector<std::size_t>> confusion{};  ///< [true][predicted], as `classes`.
};

}  // namespace skelkern
