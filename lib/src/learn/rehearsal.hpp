#pragma once

#include "learn/learner.hpp"

namespace skelkern {

/// Trains on the members of a set whose label is not −1, and scores those at `places`.
using Rehearsal = std::function<std::vector<Scores>(const std::vector<int>& labels,
                                                    const std::vector<std::size_t>& places)>;

struct Rehearsed {
  double accuracy = 0;
  double sharpness = 1;
};

/// Merit and calibration for a classifier with no closed form: holds out a quarter of the groups
/// at a time. A clip whose class is held out whole is not counted.
Rehearsed rehearse(const TrainingSet& set, const Rehearsal& rehearsal);

}  // namespace skelkern
