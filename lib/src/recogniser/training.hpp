#pragma once

#include "recogniser/corpus.hpp"
#include "skelkern/evaluation.hpp"

// Training is an evaluation with one split and nothing to test, so the two cannot disagree.

namespace skelkern {

Model train(const Corpus& corpus, const Recipe& recipe, const RunOptions& run);

Evaluation evaluate(const Corpus& corpus, const Recipe& recipe, std::span<const Split> splits,
                    const RunOptions& run, const ModelObserver& on_model);

}  // namespace skelkern
