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
  /// For each part, the most that a clip's xᵀGx in it is believed; 0 for no limit. Or empty.
  std::vector<double> reaches{};

  /// The factor on a part's values, given their xᵀGx. Beyond its reach a part fades out, so that a
  /// clip from a place or in a unit that training never saw is judged by the other parts.
  double fading(std::size_t part, double square) const {
    return reaches.empty() || reaches[part] == 0 || square <= reaches[part]
               ? 1
               : reaches[part] / square;
  }
  /// out = G·x
  void apply(const Columns& columns, std::span<const float> x, std::span<float> out) const;
  /// Fades the parts of x, and scales it to √(xᵀGx) = 1. Returns those that have mostly faded.
  std::vector<std::size_t> normalise(const Columns& columns, std::span<float> x) const;
};

/// A row at the very centre of the training data has no direction, and is left at 0.
inline double inverse_length(double length) { return length > 1e-6 ? 1 / length : 0; }

double dot(std::span<const float> x, std::span<const float> y);
/// The dot product of y with each row of a matrix that has y's length.
std::vector<double> row_dots(std::span<const float> matrix, std::span<const float> y);

}  // namespace skelkern
