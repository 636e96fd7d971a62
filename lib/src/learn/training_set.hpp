#pragma once

#include "learn/target.hpp"

namespace skelkern {

/// The rows of the features that a fit may see.
struct TrainingSet {
  std::vector<std::size_t> rows{};
  std::shared_ptr<const Target> target{};
  std::vector<int> groups{};  ///< For each row, from 0. Tuning holds a group out together.
  bool by_subject = true;     ///< False if two groups may be of one person.

  std::size_t size() const { return rows.size(); }
  bool numeric() const { return dynamic_cast<const Numbers*>(target.get()) != nullptr; }
  /// The target, for a solver that learns nothing but classes.
  const Classes& classes() const { return dynamic_cast<const Classes&>(*target); }
  /// The members at the given places; classes and groups keep their numbers.
  TrainingSet subset(std::span<const std::size_t> places) const;
  /// About `most` members, the same for a given set, with strata as even as they can be.
  TrainingSet sample(std::size_t most) const;
  /// The same set, for a copy of just its rows.
  TrainingSet renumbered() const;
};

}  // namespace skelkern
