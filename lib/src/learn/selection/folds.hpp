#pragma once

#include "learn/learner.hpp"

namespace skelkern {

/// Distinct names in natural order, and for each of the given ones its place among them.
struct Numbering {
  std::vector<std::string> names{};
  std::vector<int> numbers{};
};

Numbering numbered(const std::vector<std::string>& names);

/// Whether some group, held out, has a stratum that the others can teach.
bool can_be_held_out(const TrainingSet& set);

/// With no subjects to hold out, a clip is judged by others of the same person or video, and both
/// tuning and calibration are flattered. This joins each group to that of its nearest neighbour, if
/// they are of one stratum and stay a small part of it. `kernel` is members × members.
TrainingSet with_neighbours_together(TrainingSet set, std::span<const double> kernel);

using Places = std::vector<std::size_t>;

/// Trains on a set without the members `left_out`, and scores those of them in `scored`.
using Rehearsal = std::function<std::vector<Scores>(const Places& left_out, const Places& scored)>;

struct Rehearsed {
  double accuracy = 0;
  double sharpness = 1;
};

/// Merit and calibration for a learner with no closed form: holds out a quarter of the groups at a
/// time. A member whose stratum is held out whole is not counted.
Rehearsed rehearse(const TrainingSet& set, const Rehearsal& rehearsal);

}  // namespace skelkern
