#pragma once

#include "tensor/simd/multiply.hpp"

// Operations on a packed, symmetric third-order tensor in every lane.

namespace skelkern::SKELKERN_ISA {

/// Adds Σₜ vₜ⊗vₜ⊗vₜ to `cube`, for the columns vₜ of d × count `codes`.
/// `scratch` holds d × (count + d) vectors.
template <class V>
void add_cubes(Matrix<V> codes, int d, int count, V* scratch, V* cube) {
  const Matrix<V> products{scratch, count};
  const Matrix<V> slice{scratch + d * count, d};
  for (int i = 0; i < d; ++i) {
    const int rest = d - i;
    for (int j = 0; j < rest; ++j) {
      for (int t = 0; t < count; ++t) products(j, t) = codes(i, t) * codes(i + j, t);
    }
    multiply(slice, products, codes.from(i, 0), {rest, rest, count, true});
    for (int j = 0; j < rest; ++j) {
      for (int k = j; k < rest; ++k) *cube++ += slice(j, k);
    }
  }
}

/// For each pair j ≤ k in packed order, where the entries (0, j, k) … (d − 1, j, k) lie.
inline std::vector<std::uint32_t> fibre_places(int d) {
  std::vector<std::uint32_t> places;
  places.reserve(packed_size(2, d) * d);
  for (int j = 0; j < d; ++j) {
    for (int k = j; k < d; ++k) {
      for (int i = 0; i < d; ++i) places.push_back(packed_index(d, i, j, k));
    }
  }
  return places;
}

/// Multiplies a cube by one matrix in all three modes, in about a third of the plain operations.
class CubeTransform {
 public:
  explicit CubeTransform(int d)
      : d_(d),
        pairs_(static_cast<int>(packed_size(2, d))),
        places_(fibre_places(d)),
        once_(static_cast<std::size_t>(d) * pairs_),
        first_(d * std::max(d, tile_rows)),
        second_(d * d) {}

  const std::vector<std::uint32_t>& places() const { return places_; }

  /// cube(i, j, k) ← Σ u(i, a)·u(j, b)·u(k, c)·cube(a, b, c)
  void apply(Matrix<Floats> u, Floats* cube) const {
    const Matrix<Floats> once{once_.data(), pairs_};  // (i, b ≤ c)
    const Matrix<Floats> first{first_.data(), d_};
    const Matrix<Floats> twice{second_.data(), d_};  // (j, c), for one i
    for (int pair = 0; pair < pairs_; pair += tile_rows) {
      const int count = std::min(tile_rows, pairs_ - pair);
      for (int at = 0; at < count * d_; ++at) first_[at] = cube[places_[pair * d_ + at]];
      multiply(once.transposed().from(pair, 0), first, u, {count, d_, d_});
    }
    for (int i = 0; i < d_; ++i) {
      const Floats* packed = &once(i, 0);
      for (int b = 0; b < d_; ++b) {
        for (int c = b; c < d_; ++c) first(b, c) = first(c, b) = *packed++;
      }
      const int rest = d_ - i;
      multiply(twice, u.from(i, 0), first, {rest, d_, d_});
      multiply(first, twice, u.from(i, 0), {rest, rest, d_, true});
      for (int j = 0; j < rest; ++j) {
        for (int k = j; k < rest; ++k) *cube++ = first(j, k);
      }
    }
  }

 private:
  int d_;
  int pairs_;
  std::vector<std::uint32_t> places_;
  Buffer<Floats> once_;
  Buffer<Floats> first_;
  Buffer<Floats> second_;
};

}  // namespace skelkern::SKELKERN_ISA
