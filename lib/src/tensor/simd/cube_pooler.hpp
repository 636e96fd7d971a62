#pragma once

#include "tensor/simd/coded_samples.hpp"
#include "tensor/simd/cubes.hpp"
#include "tensor/simd/eigen.hpp"
#include "tensor/simd/normalise.hpp"

namespace skelkern::SKELKERN_ISA {

/// The mean of v⊗v⊗v in every lane, with the core of its HOSVD evened out. The core is the pooled
/// cube of the codes in the HOSVD's basis, so a short job never needs the raw tensor.
class CubePooler {
 public:
  explicit CubePooler(const SymmetricPooling& pooling)
      : normalisation_(pooling.normalisation),
        d_(pooling.side()),
        size_(packed_size(3, d_)),
        solver_(d_),
        transform_(d_),
        rotated_(d_ * chunk),
        scratch_(d_ * chunk),
        wide_scratch_(d_ * std::max(chunk, d_)),
        panel_(tile_columns * chunk) {}

  /// For each entry in packed order, where pool() leaves it.
  std::vector<std::uint32_t> places() const {
    std::vector<std::uint32_t> places;
    auto fibre = transform_.places().begin();
    for (int i = 0; i < d_; ++i) {
      for (int j = i; j < d_; ++j, fibre += d_) places.insert(places.end(), fibre + j, fibre + d_);
    }
    return places;
  }

  void pool(CodedSamples& samples, Floats* cube) {
    const bool rotate = needs_basis(normalisation_);
    if (rotate) find_basis(samples);
    for (int first = 0; first < samples.longest(); first += chunk) {
      const int count = samples.chunk_size(first);
      const auto codes = samples.codes(first);
      const Matrix<Floats> rotated{rotated_.data(), codes.row_step};
      if (rotate) multiply(rotated, solver_.vectors(), codes.transposed(), {d_, count, d_});
      sum_cubes(rotate ? rotated : codes, d_, count, first > 0, scratch_.data(), cube);
    }
    even_out(normalisation_, cube, size_, samples.mean_weight());
    if (rotate) transform_.apply(solver_.vectors().transposed(), cube);
  }

 private:
  static constexpr int chunk = CodedSamples::chunk;

  void find_basis(CodedSamples& samples) {
    solver_.use_lanes(samples.jobs());
    for (int part = 0; part < solver_.parts(); ++part) {
      if (samples.longest() <= chunk) {
        unfolding_gram_from_samples(samples.codes_as<Doubles>(0, part), samples.longest(),
                                    solver_.matrix(part));
      } else {
        unfolding_gram_from_tensor(samples, part);
      }
    }
    solver_.solve();
    solver_.drop_null_space();
  }

  // With the codes as columns of F, the unfolded tensor times its transpose is F·K·Fᵀ, where
  // K = (FᵀF)∘(FᵀF). Only L is formed, a panel at a time: the half of K for which L + Lᵀ = K.
  void unfolding_gram_from_samples(Matrix<Doubles> codes, int count, Matrix<Doubles> gram) const {
    const int d = d_;
    const Matrix<Doubles> mixed{wide_scratch_.data(), codes.row_step};
    const Matrix<Doubles> panel{panel_.data(), codes.row_step};
    for (int first = 0; first < count; first += tile_columns) {
      const int width = std::min(tile_columns, count - first);
      const int end = first + width;
      multiply(panel, codes.transposed().from(first, 0), codes.transposed(), {width, end, d});
      for (int s = 0; s < width; ++s) {
        for (int t = 0; t < end; ++t) panel(s, t) *= panel(s, t);
        for (int t = first; t < end; ++t) panel(s, t) *= 0.5;
      }
      multiply(mixed.from(0, first), codes, panel, {d, width, end});
    }
    multiply(gram, mixed, codes, {d, d, count});
    for (int i = 0; i < d; ++i) {
      for (int j = i; j < d; ++j) gram(i, j) += gram(j, i);
    }
  }

  void unfolding_gram_from_tensor(CodedSamples& samples, int part) const {
    const Buffer<Doubles> cube(size_);
    for (int first = 0; first < samples.longest(); first += chunk) {
      sum_cubes(samples.codes_as<Doubles>(first, part), d_, samples.chunk_size(first), first > 0,
                wide_scratch_.data(), cube.data());
    }
    // Column (j, k) of the unfolding stands twice unless j = k.
    const std::uint32_t* place = transform_.places().data();
    const Matrix<Doubles> columns{wide_scratch_.data(), 1, d_};
    for (int j = 0; j < d_; ++j) {
      for (int k = j; k < d_; ++k) {
        for (int i = 0; i < d_; ++i)
          columns(i, k - j) = cube[*place++] * (k == j ? 1 : std::sqrt(2.0));
      }
      multiply(solver_.matrix(part), columns, columns, {d_, d_, d_ - j, true, j > 0});
    }
  }

  const Normalisation& normalisation_;
  int d_;
  std::size_t size_;
  EigenSolver<Doubles> solver_;
  CubeTransform transform_;
  Buffer<Floats> rotated_;
  Buffer<Floats> scratch_;
  Buffer<Doubles> wide_scratch_;
  Buffer<Doubles> panel_;
};

}  // namespace skelkern::SKELKERN_ISA
