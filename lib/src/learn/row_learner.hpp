#pragma once

#include <functional>
#include <span>

#include "base/record.hpp"
#include "base/settings.hpp"
#include "skelkern/run_options.hpp"

// A Learner takes a few long rows, one for each clip. These take short rows, such as one for each
// moment of a recording, and score very many of them quickly.

namespace skelkern {

/// Rows in no particular order. Each should score 1 on a few outputs, and 0 on the rest.
struct LabelledRows {
  Array<float> rows{};  ///< count × width.
  Array<int> lit{};     ///< count × any: those outputs, or −1.
  std::size_t outputs = 0;
  std::vector<int> folds{};  ///< For each row, from 0.
};

/// From rows × width to rows × outputs.
using RowScorer = std::function<std::vector<float>(std::span<const float> rows)>;

struct RowFit {
  Record learnt{};                   ///< From all of the rows.
  std::vector<RowScorer> without{};  ///< For each fold, a fit to the other folds' goals.
};

struct RowLearner {
  /// How many rows it can learn from, in `bytes` of memory.
  std::function<std::size_t(std::size_t width, std::size_t bytes)> most_rows{};
  std::function<RowFit(const LabelledRows&, const RunOptions&)> fit{};
  /// Throws Error unless what was learnt suits the width and the outputs.
  std::function<RowScorer(const Record& learnt, std::size_t width, std::size_t outputs)> load{};
};

/// Reads a recipe's `sequence.learner`.
RowLearner read_row_learner(const Settings& settings);

// Each kind is defined in the solver of its name.
RowLearner read_landmark_ridge(const Settings& settings);

}  // namespace skelkern
