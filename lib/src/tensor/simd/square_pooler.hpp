#pragma once

#include "tensor/simd/coded_samples.hpp"
#include "tensor/simd/eigen.hpp"
#include "tensor/simd/multiply.hpp"
#include "tensor/simd/normalise.hpp"

namespace skelkern::SKELKERN_ISA {

/// The mean of v⊗v in every lane, with its eigenvalues evened out.
template <class Real>
class SquarePooler {
 public:
  explicit SquarePooler(const SymmetricPooling& pooling)
      : normalisation_(pooling.normalisation),
        d_(pooling.side()),
        solver_(d_),
        values_(d_),
        scaled_(tile_rows * d_),
        rows_(tile_rows * d_) {}

  /// For each entry in packed order, where pool() leaves it.
  std::vector<std::uint32_t> places() const {
    std::vector<std::uint32_t> places(packed_size(2, d_));
    std::iota(places.begin(), places.end(), 0);
    return places;
  }

  void pool(CodedSamples& samples, Floats* square) {
    solver_.use_lanes(samples.jobs());
    for (int first = 0; first < samples.longest(); first += CodedSamples::chunk) {
      for (int part = 0; part < solver_.parts(); ++part) {
        const auto codes = samples.codes_as<Real>(first, part);
        multiply(solver_.matrix(part), codes, codes,
                 {d_, d_, samples.chunk_size(first), true, first > 0});
      }
    }
    solver_.solve();
    for (int a = 0; a < d_; ++a)
      values_[a] = larger(solver_.value(a), Floats{}) * samples.mean_weight();
    even_out(normalisation_, values_.data(), d_);
    multiply_back(square);
  }

 private:
  // U·diag(values)·Uᵀ, packed. A few rows at a time stay in the cache.
  void multiply_back(Floats* square) const {
    const int d = d_;
    const auto u = solver_.vectors().transposed();
    const Matrix<Floats> scaled{scaled_.data(), d};
    const Matrix<Floats> rows{rows_.data(), d};
    for (int first = 0; first < d; first += tile_rows) {
      const int count = std::min(tile_rows, d - first);
      for (int a = 0; a < d; ++a) {
        for (int i = 0; i < count; ++i) scaled(i, a) = u(first + i, a) * values_[a];
      }
      multiply(rows, scaled, u.from(first, 0), {count, d - first, d});
      for (int i = 0; i < count; ++i) {
        for (int j = i; j < d - first; ++j) *square++ = rows(i, j);
      }
    }
  }

  const Normalisation& normalisation_;
  int d_;
  EigenSolver<Real> solver_;
  Buffer<Floats> values_;
  Buffer<Floats> scaled_;
  Buffer<Floats> rows_;
};

}  // namespace skelkern::SKELKERN_ISA
