#pragma once

#include "tensor/simd/multiply.hpp"

// Operations on a symmetric third-order tensor in every lane. Its entries i ≤ j ≤ k are kept as one
// slab for each j: the rectangle of i = 0 … j by k = j … d − 1, which tiles without waste.

namespace skelkern::SKELKERN_ISA {

/// A row for each index on the shorter side, where the dearer work is done.
struct Slab {
  int first_row;
  int rows;
  int first_column;
  int columns;

  Slab(int d, int j)
      : first_row(2 * j < d ? 0 : j),
        rows(std::min(j + 1, d - j)),
        first_column(j - first_row),
        columns(d + 1 - rows) {}
  int size() const { return rows * columns; }
};

/// For each pair j ≤ k in packed order, where the entries (0, j, k) … (d − 1, j, k) lie.
inline std::vector<std::uint32_t> fibre_places(int d) {
  std::vector<std::uint32_t> places(packed_size(2, d) * d);
  std::uint32_t next = 0;
  for (int j = 0; j < d; ++j) {
    const Slab slab(d, j);
    for (int a = slab.first_row; a < slab.first_row + slab.rows; ++a) {
      const std::size_t fibre = packed_index(d, a, j) * d;
      for (int b = slab.first_column; b < slab.first_column + slab.columns; ++b) {
        places[fibre + b] = places[packed_index(d, b, j) * d + a] =
            places[packed_index(d, a, b) * d + j] = next++;
      }
    }
  }
  return places;
}

/// Sets `cube` to Σₜ vₜ⊗vₜ⊗vₜ, or adds that to it, for the columns vₜ of d × count `codes`.
/// `scratch` holds as many vectors as `codes`.
template <class V>
void sum_cubes(Matrix<V> codes, int d, int count, bool add, V* scratch, V* cube) {
  const Matrix<V> products{scratch, codes.row_step};
  for (int j = 0; j < d; ++j) {
    const Slab slab(d, j);
    for (int row = 0; row < slab.rows; ++row) {
      for (int t = 0; t < count; ++t)
        products(row, t) = codes(j, t) * codes(slab.first_row + row, t);
    }
    multiply<V>({cube, slab.columns}, products, codes.from(slab.first_column, 0),
                {slab.rows, slab.columns, count, false, add});
    cube += slab.size();
  }
}

/// Multiplies a cube by one matrix in all three modes, in a third of the plain operations.
class CubeTransform {
 public:
  explicit CubeTransform(int d)
      : d_(d),
        pairs_(static_cast<int>(packed_size(2, d))),
        places_(fibre_places(d)),
        once_(static_cast<std::size_t>(d) * pairs_),
        square_(d * std::max(d, tile_rows)),
        twice_(d * d) {}

  const std::vector<std::uint32_t>& places() const { return places_; }

  /// cube(i, j, k) ← Σ u(i, a)·u(j, b)·u(k, c)·cube(a, b, c)
  void apply(Matrix<Floats> u, Floats* cube) const {
    const int d = d_;
    const Matrix<Floats> once{once_.data(), pairs_};  // (j, a ≤ c)
    const Matrix<Floats> square{square_.data(), d};
    const Matrix<Floats> twice{twice_.data(), d};  // (a slab's row, c)
    for (int pair = 0; pair < pairs_; pair += tile_rows) {
      const int count = std::min(tile_rows, pairs_ - pair);
      const std::uint32_t* place = &places_[pair * d];
      for (int at = 0; at < count * d; ++at) square.values[at] = cube[place[at]];
      multiply(once.transposed().from(pair, 0), square, u, {count, d, d});
    }
    for (int j = 0; j < d; ++j) {
      const Floats* packed = &once(j, 0);
      for (int a = 0; a < d; ++a) {
        for (int c = a; c < d; ++c) square(a, c) = square(c, a) = *packed++;
      }
      const Slab slab(d, j);
      multiply(twice, u.from(slab.first_row, 0), square, {slab.rows, d, d});
      multiply<Floats>({cube, slab.columns}, twice, u.from(slab.first_column, 0),
                       {slab.rows, slab.columns, d});
      cube += slab.size();
    }
  }

 private:
  int d_;
  int pairs_;
  std::vector<std::uint32_t> places_;
  Buffer<Floats> once_;
  Buffer<Floats> square_;
  Buffer<Floats> twice_;
};

}  // namespace skelkern::SKELKERN_ISA
