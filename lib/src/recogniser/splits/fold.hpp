#pragma once

#include "learn/training_set.hpp"
#include "skeleton/copies/copies.hpp"
#include "skelkern/model.hpp"
#include "skelkern/splits.hpp"

namespace skelkern {

/// A split as learning sees it: numbers for names, and rows of the features for clips.
struct Fold {
  std::vector<std::string> classes{};  ///< None for numbers.
  TrainingSet training{};
  std::vector<std::size_t> test_rows{};
  Choice grouping{};  ///< What tuning holds out together.
};

void require_label(const ClipInfo& clip);
/// Throws unless both sides have clips, all labelled, and none in common.
void check_split(const Split& split, std::span<const ClipInfo> infos);

/// The clips that any split uses, in order: the rows of the features.
std::vector<std::size_t> clips_used(std::span<const Split> splits, std::size_t clips);

/// Training rows are put in an order of their own, so that the order of the clips is irrelevant.
/// Tuning holds copies out together. Throws if a clip has no label or there is only one class.
/// With `values`, one for each clip, those are learnt in place of classes.
Fold make_fold(const Split& split, std::span<const ClipInfo> infos,
               const std::vector<std::size_t>& used, const Copies& copies,
               const std::vector<double>& values = {});

}  // namespace skelkern
