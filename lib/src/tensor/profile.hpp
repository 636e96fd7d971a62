#pragma once

#include <span>
#include <vector>

#include "tensor/pooling.hpp"

namespace skelkern {

/// Pools many series of numbers, each by itself, into the mean of φ(uₜ)⊗φ(t).
class ProfilePooler {
 public:
  ProfilePooler(const Channel& value, const PivotMap& time);

  /// Of one series' profile.
  int size() const { return value_.map.size() * time_.size(); }

  /// `values` is frames × `series`, and `trust` has a factor for each or is empty. A NaN adds
  /// nothing. Fills series × value pivots × time pivots.
  void pool(std::span<const float> values, std::span<const float> trust, int series,
            std::span<float> profiles) const;

 private:
  void encode(std::span<const float> values, const float* trust, float* codes) const;

  Channel value_;
  PivotMap time_;
  float first_;  // the value of the table's first row
  float rows_a_unit_;
  std::vector<float> table_;  // weighted codes of evenly spaced values, to interpolate between
};

}  // namespace skelkern
