#pragma once

#include <functional>

#include "base/record.hpp"
#include "sequence/spotter.hpp"

namespace skelkern::sequence::runs {

/// What a model of clips makes of some frames, for each class. Empty if it refuses them.
struct Opinion {
  std::vector<double> margins{};
  std::vector<double> probabilities{};
};

/// The model of clips that has the last word on each run.
struct Judge {
  std::vector<std::string> classes{};
  LayoutPtr layout{};
  int people = 1;  ///< The most that it was trained on.
  std::function<Opinion(const Clip&)> opinion{};
};

/// With nothing `learnt`, it takes each burst of movement for an action. Throws Error if the record
/// is damaged.
std::unique_ptr<Spotter> run_spotter(const Record& learnt, Judge judge);

}  // namespace skelkern::sequence::runs
