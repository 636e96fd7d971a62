#pragma once

#include "tensor/simd/functions.hpp"

// Householder reflections I − vvᵀ, |v|² = 2, of a symmetric matrix in every lane. Sums over a row
// are long chains, so several rows go side by side.

namespace skelkern::SKELKERN_ISA {

inline constexpr int rows_abreast = 4;

/// Adds to w what `Rows` rows from `first` give of Av. Only A's upper triangle is read.
template <int Rows, class V>
void add_row_products(Matrix<V> a, int size, int first, const V* v, V* w) {
  V own[Rows];
  V sums[Rows];
#pragma GCC unroll 4
  for (int r = 0; r < Rows; ++r) {
    own[r] = v[first + r];
    sums[r] = w[first + r];
  }
  const auto rows = a.from(first, 0);
#pragma GCC unroll 16
  for (int at = 0; at < Rows * Rows; ++at) {
    const int r = at / Rows;
    const int c = at % Rows;
    sums[r] += rows(std::min(r, c), first + std::max(r, c)) * own[c];
  }
  for (int j = first + Rows; j < size; ++j) {
    const V column_v = in_register(v[j]);
    V column_w = w[j];
#pragma GCC unroll 4
    for (int r = 0; r < Rows; ++r) {
      const V entry = in_register(rows(r, j));
      sums[r] += entry * column_v;
      column_w += entry * own[r];
    }
    w[j] = column_w;
  }
#pragma GCC unroll 4
  for (int r = 0; r < Rows; ++r) w[first + r] = sums[r];
}

/// A −= v·wᵀ + w·vᵀ in `Rows` rows from `first`. Entries just below the diagonal change too.
template <int Rows, class V>
void subtract_rank_two(Matrix<V> a, int size, int first, const V* v, const V* w) {
  V own_v[Rows];
  V own_w[Rows];
#pragma GCC unroll 4
  for (int r = 0; r < Rows; ++r) {
    own_v[r] = v[first + r];
    own_w[r] = w[first + r];
  }
  const auto rows = a.from(first, 0);
  for (int j = first; j < size; ++j) {
    const V column_v = v[j];
    const V column_w = w[j];
#pragma GCC unroll 4
    for (int r = 0; r < Rows; ++r)
      rows(r, j) = rows(r, j) - own_v[r] * column_w - own_w[r] * column_v;
  }
}

/// Reflects the leading block of A from both sides. `w` is scratch.
template <class V>
void reflect_both_sides(Matrix<V> a, int size, const V* v, V* w) {
  const int abreast = size - size % rows_abreast;
  for (int i = 0; i < size; ++i) w[i] = V{};
  for (int i = 0; i < abreast; i += rows_abreast) add_row_products<rows_abreast>(a, size, i, v, w);
  for (int i = abreast; i < size; ++i) add_row_products<1>(a, size, i, v, w);
  V form{};
  for (int i = 0; i < size; ++i) form += w[i] * v[i];
  form *= 0.5F;
  for (int i = 0; i < size; ++i) w[i] -= form * v[i];
  for (int i = abreast; i < size; ++i) subtract_rank_two<1>(a, size, i, v, w);
  for (int i = abreast - rows_abreast; i >= 0; i -= rows_abreast)
    subtract_rank_two<rows_abreast>(a, size, i, v, w);
}

/// Sets `Rows` rows from `first` to those of the product of n − 1 reflections. Row `size` of
/// `reflectors` holds a v of that many entries, and row n is zeros.
template <int Rows>
void multiply_reflectors(Matrix<Floats> reflectors, int n, int first, Matrix<Floats> product) {
  const auto rows = product.from(first, 0);
  for (int r = 0; r < Rows; ++r) {
    for (int j = 0; j < n; ++j) rows(r, j) = all(j == first + r ? 1 : 0);
  }
  Floats along[Rows]{reflectors(first + 1, first)};
  for (int size = first + 1; size < n; ++size) {
    // One pass applies this reflection, and measures the rows along the next.
    const Floats* v = &reflectors(size, 0);
    const Floats* next = &reflectors(size + 1, 0);
    Floats along_next[Rows]{};
    for (int j = 0; j < size; ++j) {
      const Floats entry = in_register(v[j]);
      const Floats next_entry = in_register(next[j]);
#pragma GCC unroll 4
      for (int r = 0; r < Rows; ++r) along_next[r] += (rows(r, j) -= along[r] * entry) * next_entry;
    }
#pragma GCC unroll 4
    for (int r = 0; r < Rows; ++r) along[r] = along_next[r] + rows(r, size) * next[size];
  }
}

}  // namespace skelkern::SKELKERN_ISA
