#pragma once

#include <cstddef>
#include <vector>

namespace skelkern {

/// The rows of the features that a fit may see.
struct TrainingSet {
  std::vector<std::size_t> rows{};
  std::vector<int> labels{};  ///< For each row, from 0. Every class appears.
  std::vector<int> groups{};  ///< For each row, from 0. Tuning holds a group out together.
  int classes = 0;

  std::size_t size() const { return rows.size(); }
  /// The members at the given places; classes and groups keep their numbers.
  TrainingSet subset(const std::vector<std::size_t>& places) const;
  /// About `most` members, the same for a given set, with classes as even as they can be.
  TrainingSet sample(std::size_t most) const;
};

}  // namespace skelkern
