#pragma once

#include "tensor/pooling.hpp"

namespace skelkern {

/// Pools many series of numbers, each by itself, into the mean of φ(uₜ)⊗φ(t).
struct ProfilePooling {
  Channel value{};
  PivotMap time{};
};

struct ProfileJob {
  const float* values = nullptr;  ///< frames × series. A NaN adds nothing.
  const float* trust = nullptr;   ///< If given, a factor for each value.
  int frames = 0;
  int series = 0;
  float weight = 1;
  float* sum = nullptr;  ///< Gains `weight` times series × value pivots × time pivots.
};

void pool(const ProfilePooling& pooling, const ProfileJob& job);

}  // namespace skelkern
