#pragma once

#include "tensor/simd/lanes.hpp"

// Dot products of rows of 16-bit whole numbers. One instruction multiplies twice as many of those
// as of floats, and their sums are exact in any order.

namespace skelkern::SKELKERN_ISA {

using Shorts = std::int16_t __attribute__((vector_size(SKELKERN_VECTOR_BYTES)));

inline Shorts shorts_at(const std::int16_t* values) {
  Shorts loaded;
  std::memcpy(&loaded, values, sizeof loaded);
  return in_register(loaded);
}

/// a₂ᵢ·b₂ᵢ + a₂ᵢ₊₁·b₂ᵢ₊₁ in lane i.
inline Ints paired_products(Shorts a, Shorts b) {
#if SKELKERN_VECTOR_BYTES == 64
  return __builtin_bit_cast(
      Ints, _mm512_madd_epi16(__builtin_bit_cast(__m512i, a), __builtin_bit_cast(__m512i, b)));
#elif SKELKERN_VECTOR_BYTES == 32
  return __builtin_bit_cast(
      Ints, _mm256_madd_epi16(__builtin_bit_cast(__m256i, a), __builtin_bit_cast(__m256i, b)));
#elif defined(__x86_64__)
  return __builtin_bit_cast(
      Ints, _mm_madd_epi16(__builtin_bit_cast(__m128i, a), __builtin_bit_cast(__m128i, b)));
#else
  Ints sums;
  for (int i = 0; i < lanes; ++i) sums[i] = a[2 * i] * b[2 * i] + a[2 * i + 1] * b[2 * i + 1];
  return sums;
#endif
}

/// Rows beyond the last are read as the last again, and their sums are dropped.
inline void add_short_dots(const ShortRows& a, const ShortRows& b, double* sums, std::size_t step) {
  constexpr int rows = 6;
  constexpr int columns = 2;
  for (int i = 0; i < a.count; i += rows) {
    const std::int16_t* left[rows];
    for (int r = 0; r < rows; ++r) left[r] = a.row(std::min(i + r, a.count - 1));
    for (int j = a.values == b.values ? i : 0; j < b.count; j += columns) {
      const std::int16_t* const right[columns]{b.row(j), b.row(std::min(j + 1, b.count - 1))};
      Ints dots[rows * columns]{};
      for (std::size_t k = 0, width = a.width; k < width; k += 2 * lanes) {
        const Shorts first = shorts_at(right[0] + k);
        const Shorts second = shorts_at(right[1] + k);
#pragma GCC unroll 6
        for (int r = 0; r < rows; ++r) {
          const Shorts own = shorts_at(left[r] + k);
          dots[2 * r] += paired_products(own, first);
          dots[2 * r + 1] += paired_products(own, second);
        }
      }
#pragma GCC unroll 12
      for (int at = 0; at < rows * columns; ++at) {
        const int row = i + at / columns;
        const int column = j + at % columns;
        if (row >= a.count || column >= b.count) continue;
        std::int32_t dot = 0;
        for (int lane = 0; lane < lanes; ++lane) dot += dots[at][lane];
        sums[row * step + column] += double{a.units[row]} * b.units[column] * dot;
      }
    }
  }
}

}  // namespace skelkern::SKELKERN_ISA
