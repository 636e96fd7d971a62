#pragma once

#include <span>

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

inline constexpr int most_pivots = 32;

/// Time runs from 0 at the first frame to 1 at the last.
inline double time_of(int frame, int frames) {
  return frames > 1 ? static_cast<double>(frame) / (frames - 1) : 0;
}

}  // namespace skelkern
