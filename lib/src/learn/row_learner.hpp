#pragma once

#include "learn/learner.hpp"

// A Learner takes a few long rows, one for each clip. These take short rows, such as one for each
// moment of a recording, and score very many of them quickly.

namespace skelkern {

/// From rows × width to rows × outputs. A value that is NaN was not seen.
using RowScorer = std::function<std::vector<float>(std::vector<float> rows)>;
/// The same, with each row scored by a fit that never saw its group.
using HeldOutScorer =
    std::function<std::vector<float>(std::vector<float> rows, std::span<const int> groups)>;

struct RowLearner {
  /// How many rows it can learn from, in `bytes` of memory.
  std::function<std::size_t(std::size_t outputs, std::size_t bytes)> rows_wanted{};
  /// Puts the fit to all of the rows in `learnt`. The target's last output is the background, which
  /// gets no score.
  std::function<HeldOutScorer(Array<float> rows, const TrainingSet&, Record& learnt)> fit{};
  /// Throws Error unless what was learnt suits the width and the outputs.
  std::function<RowScorer(const Record& learnt, std::size_t width, std::size_t outputs)> load{};
};

/// Reads a recipe's `sequence.learner`.
RowLearner read_row_learner(const Settings& settings);

// Each kind is defined in the solver of its name.
RowLearner read_landmark_ridge(const Settings& settings);

/// A stored number. Throws Error unless it is within the range.
double number_within(const Record& record, const std::string& name, Range range);

}  // namespace skelkern
