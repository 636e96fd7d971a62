#pragma once

#include <span>

namespace skelkern {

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
};

/// Added to a trace before dividing by it, so that an empty tensor stays empty.
inline constexpr double least_trace = 1e-12;

}  // namespace skelkern
