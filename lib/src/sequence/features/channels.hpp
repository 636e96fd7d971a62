#pragma once

#include <span>
#include <vector>

#include "base/record.hpp"

namespace skelkern::sequence {

/// A tick's measures, boiled down. Each group of them gives its principal components, mostly
/// whitened and scaled so that the groups count alike.
class Channels {
 public:
  static constexpr std::size_t each = 12;

  /// `samples` has the measures of many ticks, one after another.
  Channels(std::vector<std::size_t> groups, std::vector<float> samples);
  Channels(std::vector<std::size_t> groups, const Record& record);
  void save(Record& record) const;

  std::size_t measures() const { return mean_.size(); }
  std::size_t size() const;
  /// A measure that is NaN counts as the mean.
  void put(std::span<const float> measures, std::span<float> channels) const;

 private:
  std::vector<std::size_t> groups_;
  std::vector<float> mean_;
  std::vector<float> axes_;  // measures × each
};

}  // namespace skelkern::sequence
