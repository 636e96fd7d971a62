#pragma once

#include "tensor/simd/lanes.hpp"

namespace skelkern::SKELKERN_ISA {

// A tile of sums, and one row of operands, just fit the vector registers.
inline constexpr int tile_rows = SKELKERN_VECTOR_BYTES == 64 ? 5 : 4;
inline constexpr int tile_columns = SKELKERN_VECTOR_BYTES == 64 ? 5 : 3;

template <class V, int Rows, int Columns>
void multiply_tile(const Matrix<V>& c, const Matrix<V>& a, const Matrix<V>& b, int depth,
                   bool add) {
  V sums[Rows * Columns];
#pragma GCC unroll 25
  for (int at = 0; at < Rows * Columns; ++at) sums[at] = V{};
  for (int k = 0; k < depth; ++k) {
    V right[Columns];
#pragma GCC unroll 5
    for (int j = 0; j < Columns; ++j) right[j] = in_register(b(j, k));
#pragma GCC unroll 5
    for (int i = 0; i < Rows; ++i) {
      const V left = in_register(a(i, k));
#pragma GCC unroll 5
      for (int j = 0; j < Columns; ++j) sums[i * Columns + j] += left * right[j];
    }
  }
  const Matrix<V> to = c;
#pragma GCC unroll 25
  for (int at = 0; at < Rows * Columns; ++at) {
    V& entry = to(at / Columns, at % Columns);
    entry = add ? entry + sums[at] : sums[at];
  }
}

template <class V, int... Shape>
constexpr auto tiles_by_shape(std::integer_sequence<int, Shape...> /*shapes*/) {
  return std::array{&multiply_tile<V, Shape / tile_columns + 1, Shape % tile_columns + 1>...};
}

/// How much of `left` to take next, so that no piece at the end is much shorter than `Most`.
template <int Most>
int next_piece(int left) {
  if (left <= Most) return left;
  if (left <= 2 * Most) return (left + 1) / 2;
  return left % Most == 0 ? Most : Most - 1;
}

struct Product {
  int rows;
  int columns;
  int depth;
  bool upper = false;  ///< Only entries on or above the diagonal are wanted; others may be written.
  bool add = false;
};

/// c = a·bᵀ in every lane. Each sum runs in order, so zeros appended to the depth change nothing.
template <class V>
void multiply(const Matrix<V>& c, const Matrix<V>& a, const Matrix<V>& b, const Product& shape) {
  static constexpr auto tiles =
      tiles_by_shape<V>(std::make_integer_sequence<int, tile_rows * tile_columns>());
  for (int i = 0, height = 0; i < shape.rows; i += height) {
    height = next_piece<tile_rows>(shape.rows - i);
    for (int j = shape.upper ? i : 0, width = 0; j < shape.columns; j += width) {
      width = next_piece<tile_columns>(shape.columns - j);
      tiles[(height - 1) * tile_columns + width - 1](c.from(i, j), a.from(i, 0), b.from(j, 0),
                                                     shape.depth, shape.add);
    }
  }
}

}  // namespace skelkern::SKELKERN_ISA
