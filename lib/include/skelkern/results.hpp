#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "skelkern/choice.hpp"

namespace skelkern {

/// What one split's model said of one test clip.
struct Outcome {
  std::size_t clip = 0;
  std::string predicted{};
  double score = 0;
  int rank = 0;  ///< Of the true class among the model's, from 1; 0 if it was not ranked.
  std::optional<double> value{};  ///< From a numeric model, unless the answer was `unknown`,
  double truth = 0;               ///< and the clip's own number.
};

/// How well numbers were predicted, over the clips that were given one.
struct NumericScores {
  std::size_t tested = 0;
  std::optional<double> correlation{};  ///< Pearson's, unless one side does not vary.
  double mean_absolute_error = 0;
  double root_mean_square_error = 0;
  double baseline_error = 0;  ///< The least mean absolute error of one answer for all clips.
};

struct Bounds {
  double low = 0;
  double high = 0;
};

struct SplitResult {
  std::string name{};
  std::size_t training_clips = 0;
  double accuracy = 0;
  double balanced_accuracy = 0;  ///< The mean recall of the classes that were tested.
  std::vector<Choice> choices{};
  std::vector<Outcome> outcomes{};
  std::vector<Influence> influences{};
  std::optional<NumericScores> numeric{};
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
  /// Holds the accuracy on further subjects like those tested, 95 times in 100.
  Bounds interval{};
  /// The mean gap between the answers' scores and how often such answers were right.
  double calibration_error = 0;
  std::optional<double> top5_accuracy{};  ///< With over ten classes.
  /// With numbers for labels, over all the splits' answers, in place of all that counts classes.
  std::optional<NumericScores> numeric{};
};

}  // namespace skelkern
