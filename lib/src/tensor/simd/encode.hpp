#pragma once

#include "tensor/simd/functions.hpp"

namespace skelkern::SKELKERN_ISA {

/// A PivotMap for a value in every lane.
class Encoder {
 public:
  explicit Encoder(const PivotMap& map) : pivots_(map.pivots) {
    const double middle = (map.low + map.high) / 2;
    const double reach = (map.high - map.low) / 2 + 2 * map.sigma;
    const double sharpness = log2_e / (map.sigma * map.sigma);
    const double growth = 2 * map.spacing() * sharpness;
    middle_ = static_cast<float>(middle);
    reach_ = static_cast<float>(reach);
    sharpness_ = static_cast<float>(sharpness);
    growth_ = static_cast<float>(growth);
    // By ratio, the sum of squares must stay within single precision at both ends of the range.
    geometric_ =
        growth * reach * (pivots_ - 1) < 50 && std::pow(map.high - middle, 2) * sharpness < 50;
    for (int k = 0; k < pivots_; ++k) {
      const double offset = map.pivot(k) - middle;
      offsets_[k] = static_cast<float>(offset);
      heights_[k] = static_cast<float>(std::exp2(-offset * offset * sharpness));
    }
  }

  /// Writes scale[i]·φ(u[i]) to column i of `codes`. No lane of u may be NaN.
  void encode(const Floats* u, const Floats* scale, int count, Matrix<Floats> codes) const {
    int i = 0;
    for (; i + group <= count; i += group) encode_group<group>(u + i, scale + i, codes.from(0, i));
    for (; i < count; ++i) encode_group<1>(u + i, scale + i, codes.from(0, i));
  }

 private:
  // Each value's arithmetic is one long chain, so several go side by side.
  static constexpr int group = 3;

  template <int Count>
  void encode_group(const Floats* u, const Floats* scale, Matrix<Floats> codes) const {
    if (pivots_ == 0) {
      for (int i = 0; i < Count; ++i) codes(0, i) = u[i] * scale[i];
      return;
    }
    Floats offset[Count];
#pragma GCC unroll 3
    for (int i = 0; i < Count; ++i)
      offset[i] = smaller(larger(u[i] - middle_, all(-reach_)), all(reach_));
    if (geometric_) return by_ratio<Count>(offset, scale, codes);
    for (int i = 0; i < Count; ++i) by_distance(offset[i], scale[i], codes.from(0, i));
  }

  // φ(u)ₖ ∝ exp(−cₖ²/σ²)·rᵏ with r = exp(2uΔ/σ²): one exponential serves all the pivots.
  template <int Count>
  void by_ratio(const Floats* u, const Floats* scale, Matrix<Floats> codes) const {
    Floats ratio[Count];
    Floats squares[Count];
    Floats power[Count];
#pragma GCC unroll 3
    for (int i = 0; i < Count; ++i) {
      ratio[i] = power_of_two(u[i] * growth_);
      squares[i] = Floats{};
    }
    for (int k = pivots_ - 1; k >= 0; --k) {
#pragma GCC unroll 3
      for (int i = 0; i < Count; ++i)
        squares[i] = squares[i] * (ratio[i] * ratio[i]) + heights_[k] * heights_[k];
    }
#pragma GCC unroll 3
    for (int i = 0; i < Count; ++i) power[i] = scale[i] * inverse_root(squares[i]);
    for (int k = 0, pivots = pivots_; k < pivots; ++k) {
      const float height = heights_[k];
#pragma GCC unroll 3
      for (int i = 0; i < Count; ++i) {
        codes(k, i) = power[i] * height;
        power[i] *= ratio[i];
      }
    }
  }

  // Measured from the nearest pivot, so that narrow pivots cannot all underflow.
  void by_distance(Floats u, Floats scale, Matrix<Floats> code) const {
    Floats nearest = all(INFINITY);
    for (int k = 0; k < pivots_; ++k) nearest = smaller(nearest, magnitude(u - offsets_[k]));
    Floats squares{};
    for (int k = 0; k < pivots_; ++k) {
      const Floats gap = u - offsets_[k];
      const Floats value = code(k, 0) =
          power_of_two((nearest - gap) * (nearest + gap) * sharpness_);
      squares += value * value;
    }
    scale *= inverse_root(squares);
    for (int k = 0; k < pivots_; ++k) code(k, 0) *= scale;
  }

  int pivots_;
  bool geometric_;
  float middle_;
  float reach_;
  float sharpness_;
  float growth_;
  std::array<float, most_pivots> offsets_{};
  std::array<float, most_pivots> heights_{};
};

}  // namespace skelkern::SKELKERN_ISA
