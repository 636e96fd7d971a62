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
    geometric_ = growth * reach * (pivots_ - 1) < 50;  // else its squares would overflow
    for (int k = 0; k < pivots_; ++k) {
      const double offset = map.pivot(k) - middle;
      offsets_[k] = static_cast<float>(offset);
      heights_[k] = static_cast<float>(std::exp2(-offset * offset * sharpness));
    }
  }

  /// Writes scale·φ(u) to code[0], code[step], … The lanes of u must not be NaN.
  void encode(Floats u, Floats scale, Floats* code, std::ptrdiff_t step) const {
    if (pivots_ == 0) {
      *code = u * scale;
      return;
    }
    u = smaller(larger(u - middle_, all(-reach_)), all(reach_));
    scale *= inverse_root(geometric_ ? by_ratio(u, code, step) : by_distance(u, code, step));
    for (int k = 0; k < pivots_; ++k) code[k * step] *= scale;
  }

 private:
  // Each writes the code up to a factor, and returns its sum of squares.

  // φ(u)ₖ ∝ exp(−cₖ²/σ²)·rᵏ with r = exp(2uΔ/σ²): one exponential serves all the pivots.
  Floats by_ratio(Floats u, Floats* code, std::ptrdiff_t step) const {
    const Floats ratio = power_of_two(u * growth_);
    Floats power = all(1);
    Floats squares{};
    for (int k = 0; k < pivots_; ++k, power *= ratio) {
      const Floats value = code[k * step] = power * heights_[k];
      squares += value * value;
    }
    return squares;
  }

  Floats by_distance(Floats u, Floats* code, std::ptrdiff_t step) const {
    Floats nearest = all(INFINITY);
    for (int k = 0; k < pivots_; ++k) nearest = smaller(nearest, magnitude(u - offsets_[k]));
    Floats squares{};
    for (int k = 0; k < pivots_; ++k) {
      const Floats gap = u - offsets_[k];
      const Floats value = code[k * step] =
          power_of_two((nearest - gap) * (nearest + gap) * sharpness_);
      squares += value * value;
    }
    return squares;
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
