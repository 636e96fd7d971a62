#pragma once

#include <string>
#include <vector>

#include "skelkern/dataset.hpp"
#include "skelkern/events.hpp"
#include "skelkern/splits.hpp"

namespace skelkern {

/// For each split, what is found in its test recordings by detectors that learnt from its training
/// ones, as learn_stream() would make them. A recording whose spans lie on both sides is parted
/// halfway between them. Each result has every class of the data, learnt or not.
std::vector<std::vector<Segmentation>> evaluate_recordings(const Dataset& data,
                                                           const Recipe& recipe,
                                                           const Protocol& protocol,
                                                           Spotting spotting = Spotting::offline,
                                                           const RunOptions& run = {});

}  // namespace skelkern
