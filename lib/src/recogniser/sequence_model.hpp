#pragma once

#include "sequence/detector.hpp"
#include "sequence/spotter.hpp"
#include "skelkern/model.hpp"

namespace skelkern {

struct FittedSequences {
  Recipe recipe;  ///< With the best point of its grid for sequences.
  std::vector<Choice> choices{};
  Record learnt{};  ///< Empty if there was nothing to learn from.
};

/// Detectors need no model of clips.
FittedSequences fit_sequences(const Recipe& recipe, const RecordingSource& recordings,
                              std::span<const std::string> classes, const LayoutPtr& layout,
                              const RunOptions& run);

// Both throw Error if what the model learnt is damaged.

/// What learn_stream left in the model, if anything.
std::optional<sequence::Detectors> detectors_of(const Model& model);
/// For a model that has no detectors. It cannot announce, so Spotting::early is an Error.
std::unique_ptr<sequence::Spotter> run_spotter_of(const Model& model, Spotting spotting);

}  // namespace skelkern
