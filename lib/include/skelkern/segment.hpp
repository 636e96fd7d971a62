#pragma once

#include <vector>

#include "skelkern/counting.hpp"
#include "skelkern/events.hpp"
#include "skelkern/model.hpp"

namespace skelkern {

/// The bouts of a whole recording, and each frame's scores. Joints are matched to the model's by
/// name. With other than Spotting::offline, the events are those that a Stream would give.
Segmentation segment(const Model& model, const Clip& recording,
                     Spotting spotting = Spotting::offline);
std::vector<Segmentation> segment(const Model& model, const RecordingSource& recordings,
                                  Spotting spotting = Spotting::offline,
                                  const RunOptions& run = {});

/// For each recording, its repetitions, with no model.
std::vector<std::vector<Repetition>> count_repetitions(const RecordingSource& recordings,
                                                       const RunOptions& run = {});
/// For each recording, its repetitions by class. A bout is one, unless it is a set of several.
std::vector<std::vector<Repetition>> count_repetitions(const Model& model,
                                                       const RecordingSource& recordings,
                                                       const RunOptions& run = {});

}  // namespace skelkern
