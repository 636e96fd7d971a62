#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "skelkern/run_options.hpp"

// The mathematics beneath the descriptors, for any sets of local features. Arrays are row-major.
// A setting out of its range throws UsageError, and values of the wrong size or not finite Error.
namespace skelkern {

/// Linearises a Gaussian kernel. With pivots c evenly spaced over [low, high], φ(u)ₖ is
/// exp(−(u − cₖ)²/σ²) scaled to unit length, so that ⟨φ(u), φ(v)⟩ ≈ exp(−(u − v)²/2σ²).
/// u is first clamped to 2σ beyond the range. With no pivots, φ(u) is u itself.
struct PivotMap {
  int pivots = 0;
  double sigma = 1;
  double low = -1;
  double high = 1;

  int size() const { return pivots == 0 ? 1 : pivots; }
  double spacing() const { return pivots > 1 ? (high - low) / (pivots - 1) : 0; }
  double pivot(int k) const { return pivots > 1 ? low + k * spacing() : (low + high) / 2; }
  /// Fills size() values.
  void encode(double u, std::span<double> code) const;
};

/// values × map.size(). A NaN gives NaNs.
std::vector<double> pivot_codes(std::span<const double> values, const PivotMap& map);

enum class PowerKind {
  gamma,   ///< p^γ
  maxexp,  ///< 1 − (1 − p)^η, and 1 beyond p = 1
  axmin,   ///< min(ηp, 1)
  asinhe,  ///< asinh(ηp)
  sigme,   ///< 2/(1 + exp(−ηp)) − 1
};

/// A power normalisation: a curve that rises steeply from 0 and then flattens, so that whether a
/// thing occurs counts for more than how often. A negative value keeps its sign.
struct PowerNorm {
  PowerKind kind = PowerKind::gamma;
  double parameter = 1;  ///< γ or η.

  double operator()(double p) const;
  /// For one tensor's eigenvalues or core. The curves that level off at 1 take shares: each value
  /// over the sum of magnitudes, which for a matrix is its trace.
  void apply_to_spectrum(std::span<float> spectrum) const;
  /// Throws UsageError unless γ is from 0.01 to 1, or η from 1 to 10⁶.
  void check() const;
};

/// How each entry φ of some vectors is pooled over them.
enum class FirstOrder {
  average,
  max,
  exapro,  ///< 1 − Π(1 − φ): the chance that it occurs at least once.
};

/// The mean of v, v⊗v or v⊗v⊗v over a set of vectors, and what evens it out.
struct SetPooling {
  int order = 2;
  FirstOrder first_order = FirstOrder::average;  ///< The others are for order 1 only.
  PowerNorm spectrum{};  ///< Of the eigenvalues or the HOSVD's core. A vector is its own.
  PowerNorm entries{};   ///< Of the result.
};

/// Each set is vectors × `side`; a vector that holds a NaN is left out. Gives a packed tensor for
/// each set. The side may be up to 4,096 at order 2, and 256 at order 3.
std::vector<float> pool_sets(std::span<const std::vector<float>> sets, int side,
                             const SetPooling& pooling, const RunOptions& run = {});

/// A symmetric tensor is packed as its entries i ≤ j (≤ k), the last index running fastest, each
/// times the root of its number of copies. So packed tensors have the full ones' dot products.
constexpr std::size_t packed_size(int order, std::size_t side) {
  if (order == 1) return side;
  return order == 2 ? side * (side + 1) / 2 : side * (side + 1) * (side + 2) / 6;
}
/// The inverse of packed_size.
int packed_side(int order, std::size_t size);
/// Both take any number of tensors of order 2 or 3. Packing keeps a tensor's symmetric part.
std::vector<float> packed_tensors(std::span<const float> full, int order, int side);
std::vector<float> unpacked_tensors(std::span<const float> packed, int order, int side);

struct DenseTensor {
  std::vector<std::size_t> shape{};
  std::vector<double> values{};
};

/// The higher-order SVD: the tensor is core ×₁ factors[0] ×₂ factors[1] … Each factor has the left
/// singular vectors of one mode's unfolding as its columns, the strongest first.
struct Hosvd {
  DenseTensor core{};
  std::vector<DenseTensor> factors{};
};

/// Of a tensor of order 2 or more, symmetric or not.
Hosvd hosvd(const DenseTensor& tensor);
/// Eigenvalue power normalisation: the tensor with `power` applied to the core of its HOSVD.
DenseTensor spectrum_normalised(const DenseTensor& tensor, const PowerNorm& power);

enum class SpdDistance {
  euclidean,        ///< ‖A − B‖
  log_euclidean,    ///< ‖log A − log B‖
  power_euclidean,  ///< ‖A^γ − B^γ‖/γ
  cholesky,         ///< ‖chol A − chol B‖
  airm,             ///< ‖log(A^−½·B·A^−½)‖
  jbld,             ///< The root of log|(A + B)/2| − log|AB|/2
};

/// A distance between positive semi-definite matrices. Each has ridge·I added first, so that
/// singular ones are a finite way apart.
struct SpdMeasure {
  SpdDistance distance = SpdDistance::log_euclidean;
  double ridge = 1e-3;  ///< Above 0.
  double gamma = 0.5;
};

/// From each matrix of `a` to each of `b`. Both are matrices × side × side.
std::vector<double> spd_distances(std::span<const double> a, std::span<const double> b, int side,
                                  const SpdMeasure& measure = {}, const RunOptions& run = {});

}  // namespace skelkern
