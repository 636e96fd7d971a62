#pragma once

#include <array>
#include <vector>

#include "tensor/pooling.hpp"

// The definitions, written out in double precision with no regard for speed.

namespace skelkern::testing {

using Vector = std::vector<double>;

struct Tensor {
  std::array<int, 3> shape{};
  Vector values{};

  explicit Tensor(std::array<int, 3> sides);
  double& operator()(int i, int j, int k) { return values[(i * shape[1] + j) * shape[2] + k]; }
  /// Adds weight·a⊗b⊗c.
  void add_outer(const Vector& a, const Vector& b, const Vector& c, double weight);
};

Vector code_of(const PivotMap& map, double value);
/// The channels' codes for one sample, one after the other.
Vector code_of(const std::vector<Channel>& channels, const float* sample);

/// Each mode's basis is the left singular vectors of its unfolding.
Tensor plain_epn(const Tensor& tensor, const Normalisation& normalisation);

Vector plain_pool(const SymmetricPooling& pooling, const SymmetricJob& job);
Vector plain_pool(const DisplacementPooling& pooling, const DisplacementJob& job);

/// |a − b| / |b|
double relative_gap(const std::vector<float>& a, const Vector& b);

}  // namespace skelkern::testing
