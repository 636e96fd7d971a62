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
    constexpr double most_bits = 60;  // in one entry, so that its square is under 2¹²⁷
    const double first = map.pivot(0) - middle;
    geometric_ = growth * reach * (pivots_ - 1) + first * first * sharpness < most_bits;
    for (int k = 0; k < pivots_; ++k) {
      const double offset = map.pivot(k) - middle;
      offsets_[k] = static_cast<float>(offset);
      if (!geometric_) continue;
      heights_[k] = static_cast<float>(std::exp2((first * first - offset * offset) * sharpness));
      squared_heights_[k] = heights_[k] * heights_[k];
    }
  }

  /// Writes scale[i]·φ(u[i]) to column i of `codes`, and overwrites u. No lane of u may be NaN.
  void encode(Floats* u, const Floats* scale, int count, Matrix<Floats> codes) const {
    const Floats middle = all(middle_);
    const Floats reach = all(reach_);
    const auto offset = [&](int i) { return smaller(larger(u[i] - middle, -reach), reach); };
    if (pivots_ == 0) {
      for (int i = 0; i < count; ++i) codes(0, i) = u[i] * scale[i];
    } else if (!geometric_) {
      for (int i = 0; i < count; ++i) by_distance(offset(i), scale[i], codes.from(0, i));
    } else {
      const Floats growth = all(growth_);
      for (int i = 0; i < count; ++i) u[i] = bounded_power_of_two(offset(i) * growth);
      int i = 0;
      for (; i + group <= count; i += group) by_ratio<group>(u + i, scale + i, codes.from(0, i));
      for (; i + 3 <= count; i += 3) by_ratio<3>(u + i, scale + i, codes.from(0, i));
      for (; i < count; ++i) by_ratio<1>(u + i, scale + i, codes.from(0, i));
    }
  }

 private:
  // Each value's arithmetic is one long chain, so as many go side by side as the registers hold.
  static constexpr int group = SKELKERN_VECTOR_BYTES == 64 ? 6 : 3;

  // φ(u)ₖ ∝ exp(−cₖ²/σ²)·rᵏ with r = exp(2uΔ/σ²): one exponential serves all the pivots.
  template <int Count>
  [[gnu::always_inline]] void by_ratio(const Floats* ratios, const Floats* scale,
                                       Matrix<Floats> codes) const {
    const int last = pivots_ - 1;
    Floats ratio[Count];
    Floats squares[Count];
    Floats power[Count];
#pragma GCC unroll 6
    for (int i = 0; i < Count; ++i) {
      ratio[i] = ratios[i];
      squares[i] = all(squared_heights_[last]);
    }
    for (int k = last - 1; k >= 0; --k) {
#pragma GCC unroll 6
      for (int i = 0; i < Count; ++i)
        squares[i] = squares[i] * (ratio[i] * ratio[i]) + squared_heights_[k];
    }
#pragma GCC unroll 6
    for (int i = 0; i < Count; ++i) codes(0, i) = power[i] = scale[i] * inverse_root(squares[i]);
    for (int k = 1; k <= last; ++k) {
      const float height = heights_[k];
#pragma GCC unroll 6
      for (int i = 0; i < Count; ++i) codes(k, i) = (power[i] *= ratio[i]) * height;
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
  std::array<float, most_pivots> heights_{};  // over that of the first pivot
  std::array<float, most_pivots> squared_heights_{};
};

}  // namespace skelkern::SKELKERN_ISA
