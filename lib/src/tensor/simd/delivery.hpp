#pragma once

#include "tensor/simd/lanes.hpp"

namespace skelkern::SKELKERN_ISA {

/// Alternates the lanes of a and b, from lane `Start` of each.
template <int Start, int... Lane>
Floats interleave(Floats a, Floats b, std::integer_sequence<int, Lane...> /*lanes*/) {
#if defined(__clang__)
  return __builtin_shufflevector(a, b, (Start + Lane / 2 + Lane % 2 * lanes)...);
#else
  return __builtin_shuffle(a, b, Ints{(Start + Lane / 2 + Lane % 2 * lanes)...});
#endif
}

/// Transposes lanes × lanes values.
inline void transpose(Floats (&square)[lanes]) {
  constexpr auto each_lane = std::make_integer_sequence<int, lanes>();
#pragma GCC unroll 4
  for (int round = 1; round < lanes; round *= 2) {
    Floats next[lanes];
#pragma GCC unroll 8
    for (int i = 0; i < half_lanes; ++i) {
      next[2 * i] = interleave<0>(square[i], square[i + half_lanes], each_lane);
      next[2 * i + 1] = interleave<half_lanes>(square[i], square[i + half_lanes], each_lane);
    }
#pragma GCC unroll 16
    for (int i = 0; i < lanes; ++i) square[i] = next[i];
  }
}

/// Takes results out of the lanes, each to its own job's sum.
class Delivery {
 public:
  void assign(std::size_t lane, float* sum, float weight) {
    sums_[lane] = sum;
    weight_[lane] = weight;
    any_ = true;
  }

  /// sum[i] += weight·factors[i]·values[places[i]], in each lane that was assigned.
  void add(const Floats* values, std::span<const std::uint32_t> places,
           std::span<const float> factors) const {
    if (!any_) return;
    std::size_t done = 0;
    for (; done + lanes <= places.size(); done += lanes) {
      Floats square[lanes];
#pragma GCC unroll 16
      for (int i = 0; i < lanes; ++i)
        square[i] = values[places[done + i]] * (weight_ * factors[done + i]);
      transpose(square);
#pragma GCC unroll 16
      for (int lane = 0; lane < lanes; ++lane) {
        if (sums_[lane] == nullptr) continue;
        Floats sum;
        std::memcpy(&sum, sums_[lane] + done, sizeof sum);
        sum += square[lane];
        std::memcpy(sums_[lane] + done, &sum, sizeof sum);
      }
    }
    for (; done < places.size(); ++done) {
      const Floats value = values[places[done]] * (weight_ * factors[done]);
      for (int lane = 0; lane < lanes; ++lane) {
        if (sums_[lane] != nullptr) sums_[lane][done] += value[lane];
      }
    }
  }

 private:
  Floats weight_{};
  std::array<float*, lanes> sums_{};
  bool any_ = false;
};

}  // namespace skelkern::SKELKERN_ISA
