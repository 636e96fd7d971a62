#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "tensor/pivot_map.hpp"

// From samples to power-normalised tensors, many at a time. Each job's result is the same bit for
// bit whatever other jobs go with it.

namespace skelkern {

/// Eigenvalue power normalisation (EPN): take the HOSVD, even out its core, and multiply back.
struct Normalisation {
  /// A core entry x becomes x·(x² + floor²)^((γ − 1)/2): with no floor, a signed power.
  double gamma = 1;
  /// Entries below this are scaled, not amplified, so that rounding noise stays small.
  double floor = 0;
  /// A signed power for each entry of the result.
  double entry_gamma = 1;
  /// If set, takes the place of `gamma`. It is given one tensor's eigenvalues or core; a symmetric
  /// core is packed, without weights.
  std::function<void(std::span<float>)> custom{};
};

/// How one value of a sample is coded.
struct Channel {
  PivotMap map{};
  double weight = 1;
};

/// The mean over samples of v⊗v or v⊗v⊗v, where v is the channels' codes one after the other.
struct SymmetricPooling {
  std::vector<Channel> channels{};
  int order = 3;
  Normalisation normalisation{};

  int side() const;
};

struct SymmetricJob {
  const float* samples = nullptr;  ///< count × channels. A sample that holds a NaN is left out.
  int count = 0;
  float weight = 1;
  float* sum = nullptr;          ///< Gains `weight` times the packed tensor.
  const float* trust = nullptr;  ///< If given, each sample's weight in the mean; above 0.
};

void pool(const SymmetricPooling& pooling, std::vector<SymmetricJob> jobs);

/// The mean over samples t ≤ t′ of φ(aₜ − bₜ′)⊗φ(t)⊗φ(t′), weighted by exp(−(t′ − t)²/2σ²).
struct DisplacementPooling {
  int axes = 3;
  PivotMap space{};
  PivotMap time{};
  double lag_sigma = 1;
  Normalisation normalisation{};
};

struct DisplacementJob {
  const float* a = nullptr;  ///< `count` points, `stride` values apart. NaN points are left out.
  const float* b = nullptr;
  std::size_t stride = 0;
  int count = 0;
  bool strict_upper = false;  ///< Keep only the entries above the diagonal of the time modes.
  float weight = 1;
  float* sum = nullptr;  ///< Gains `weight` times the tensor.
};

void pool(const DisplacementPooling& pooling, std::vector<DisplacementJob> jobs);

}  // namespace skelkern
