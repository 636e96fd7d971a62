#pragma once

#include "tensor/simd/lanes.hpp"

// Elementary functions of every lane, good to a few units in the last place.

namespace skelkern::SKELKERN_ISA {

inline constexpr double log2_e = 1.4426950408889634;

/// 2^x for x from −125 to 127.
inline Floats bounded_power_of_two(Floats x) {
  constexpr float rounder = 0x1.8p23F;  // adding it leaves the nearest integer in the low bits
  const Floats shifted = x + rounder;
  const Floats y = x - (shifted - rounder);
  // A minimax fit to 2^y on [−½, ½].
  const Floats fit =
      1 + y * (0.693146978F + y * (0.240222421F + y * (0.0555073375F +
                                                       y * (0.00967151297F + y * 0.00132647274F))));
  return __builtin_bit_cast(
      Floats, __builtin_bit_cast(Ints, fit) + (__builtin_bit_cast(Ints, shifted) << 23));
}

/// 2^x for x up to 127; about 0 below −125.
inline Floats power_of_two(Floats x) { return bounded_power_of_two(larger(x, all(-125))); }

/// For positive, normal x.
inline Floats binary_log(Floats x) {
  constexpr std::int32_t root_half = 0x3f3504f3;
  const Ints bits = __builtin_bit_cast(Ints, x) - root_half;
  const auto mantissa = __builtin_bit_cast(Floats, (bits & 0x7fffff) + root_half);  // √½ to √2
  const Floats s = (mantissa - 1) / (mantissa + 1);
  const Floats s2 = s * s;
  const Floats artanh = s * (1 + s2 * (1.0F / 3 + s2 * (1.0F / 5 + s2 * (1.0F / 7))));
  return __builtin_convertvector(bits >> 23, Floats) + artanh * static_cast<float>(2 * log2_e);
}

/// x·(x² + floor²)^((γ − 1)/2), where x is `scale` times each value.
inline void raise(Floats* values, std::size_t size, Floats scale, double gamma, double floor) {
  const Floats floor_squared = all(std::max(floor * floor, 1e-36));
  const Floats exponent = all((gamma - 1) / 2);
  // In one loop, the chain of dependent operations would be too long for others to overlap it.
  constexpr std::size_t stretch = 32;
  for (std::size_t first = 0; first < size; first += stretch, values += stretch) {
    const std::size_t count = std::min(stretch, size - first);
    Floats logs[stretch];
    for (std::size_t i = 0; i < count; ++i) {
      const Floats x = values[i] * scale;
      const Floats square = x * x + floor_squared;
      values[i] = x + square * 0;  // NaN, rather than a wrong number, if the square overflows
      logs[i] = exponent * binary_log(square);
    }
    for (std::size_t i = 0; i < count; ++i) values[i] *= power_of_two(logs[i]);
  }
}

/// One step of Newton's method towards 1/√x.
template <class V>
V refine_inverse_root(V x, V guess) {
  return guess + (guess * 0.5F) * (1 - x * guess * guess);
}

/// For positive, normal x.
inline Floats inverse_root(Floats x) {
#if SKELKERN_VECTOR_BYTES == 64
  return refine_inverse_root<Floats>(x, _mm512_maskz_rsqrt14_ps(0xffff, x));
#else
  for (int lane = 0; lane < lanes; ++lane) x[lane] = __builtin_sqrtf(x[lane]);
  return 1 / x;
#endif
}

inline Doubles inverse_root(Doubles x) {
#if SKELKERN_VECTOR_BYTES == 64
  return refine_inverse_root(x, refine_inverse_root<Doubles>(x, _mm512_maskz_rsqrt14_pd(0xff, x)));
#else
  for (int lane = 0; lane < half_lanes; ++lane) x[lane] = __builtin_sqrt(x[lane]);
  return 1 / x;
#endif
}

}  // namespace skelkern::SKELKERN_ISA
