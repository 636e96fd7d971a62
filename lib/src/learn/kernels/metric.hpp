#pragma once

#include <span>
#include <vector>

#include "learn/columns.hpp"

namespace skelkern {

/// The fused kernel, as a dot product of centred features: xᵀGy, where in each part
/// G = scale·(I + M)/2 + scale·(1 − mirror)·(I − M)/2, and M takes the mirror image.
struct Metric {
  std::vector<double> scales{};  ///< For each part.
  double mirror = 0;  ///< From 0, where sides count in full, to 1, where they do not count.

  /// out = G·x
  void apply(const Columns& columns, std::span<const float> x, std::span<float> out) const;
  /// √(xᵀGx)
  double length(const Columns& columns, std::span<const float> x) const;
};

/// A row at the very centre of the training data has no direction, and is left at 0.
inline double inverse_length(double length) { return length > 1e-6 ? 1 / length : 0; }

double dot(std::span<const float> x, std::span<const float> y);
/// The dot product of y with each row of a matrix that has y's length.
std::vector<double> row_dots(std::span<const float> matrix, std::span<const float> y);

}  // namespace skelkern
