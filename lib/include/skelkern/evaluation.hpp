#pragma once

#include <functional>
#include <span>

#include "skelkern/model.hpp"
#include "skelkern/results.hpp"
#include "skelkern/splits.hpp"

namespace skelkern {

/// Sees each split's model: the one that train() makes from the split's training clips.
using ModelObserver = std::function<void(const SplitResult&, const Model&)>;

/// Trains on each split and tests on the rest of it. The splits share their descriptors.
/// A copy of a training clip is not tested, and a split that tests no class that it trains on is
/// left out of the result, each with a warning. Throws Error if that leaves nothing to measure.
Evaluation evaluate(const ClipSource& clips, const Recipe& recipe, std::span<const Split> splits,
                    const RunOptions& run = {}, const ModelObserver& on_model = {});
Evaluation evaluate(std::span<const Clip> clips, const Recipe& recipe,
                    std::span<const Split> splits, const RunOptions& run = {},
                    const ModelObserver& on_model = {});

/// The same on a protocol's splits, with no second search for the copies that it has found.
Evaluation evaluate(const ClipSource& clips, const Recipe& recipe, const Protocol& protocol,
                    const RunOptions& run = {}, const ModelObserver& on_model = {});

}  // namespace skelkern
