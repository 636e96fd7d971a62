#pragma once

#include "tensor/simd/cubes.hpp"
#include "tensor/simd/eigen.hpp"
#include "tensor/simd/encode.hpp"
#include "tensor/simd/normalise.hpp"

namespace skelkern::SKELKERN_ISA {

/// Pools one job in each lane. Samples are coded a chunk at a time, so memory is flat and time is
/// linear in their number.
class SymmetricPooler {
 public:
  /// Up to this many samples, the basis is cheaper to find from their Gram matrix than from the
  /// tensor. Jobs on either side of it must not share a batch.
  static constexpr int chunk = 81;

  explicit SymmetricPooler(const SymmetricPooling& pooling)
      : pooling_(pooling),
        d_(pooling.side()),
        size_(packed_size(pooling.order, d_)),
        packing_(packing_weights(pooling.order, d_)),
        solver_(d_),
        transform_(pooling.order == 3 ? d_ : 1),
        samples_(chunk * pooling.channels.size()),
        codes_(d_ * chunk),
        rotated_(d_ * std::max(chunk, d_)),
        scratch_(d_ * (chunk + d_)),
        tensor_(size_),
        wide_codes_(d_ * chunk),
        wide_scratch_((chunk + d_) * (chunk + d_)) {
    for (const auto& channel : pooling.channels) encoders_.emplace_back(channel.map);
  }

  void pool(std::span<const SymmetricJob> jobs) {
    jobs_ = jobs;
    longest_ = jobs.back().count;
    coded_ = -1;
    pooling_.order == 2 ? pool_squares() : pool_cubes();
    even_out_entries(pooling_.normalisation, tensor_.data(), size_);

    Floats weight{};
    std::array<float*, lanes> sums{};
    for (std::size_t lane = 0; lane < jobs.size(); ++lane) {
      weight[lane] = jobs[lane].weight;
      sums[lane] = jobs[lane].sum;
    }
    for (std::size_t i = 0; i < size_; ++i) tensor_[i] *= weight * packing_[i];
    add_lanes(tensor_.data(), size_, sums);
  }

 private:
  int chunk_size(int first) const { return std::min(chunk, longest_ - first); }

  // d × count codes for the chunk that starts at `first`. An absent sample gives zeros.
  Matrix<Floats> codes_from(int first) {
    const int count = chunk_size(first);
    const Matrix<Floats> codes{codes_.data(), count | 1};  // an odd step spreads over the cache
    if (std::exchange(coded_, first) == first) return codes;

    const int channels = static_cast<int>(encoders_.size());
    for (int i = 0; i < count * channels; ++i) samples_[i] = all(NAN);
    for (std::size_t lane = 0; lane < jobs_.size(); ++lane) {
      const int own = std::min(count, jobs_[lane].count - first) * channels;
      for (int i = 0; i < own; ++i) samples_[i][lane] = jobs_[lane].samples[first * channels + i];
    }
    if (first == 0) seen_ = Floats{};
    Floats present[chunk];
    for (int t = 0; t < count; ++t) {
      present[t] = all(1);
      for (int c = 0; c < channels; ++c)
        present[t] = is_number(samples_[t * channels + c]) ? present[t] : Floats{};
      seen_ += present[t];
    }
    for (int c = 0, row = 0; c < channels; row += pooling_.channels[c++].map.size()) {
      Floats values[chunk];
      Floats scales[chunk];
      for (int t = 0; t < count; ++t) {
        values[t] = present[t] > 0 ? samples_[t * channels + c] : Floats{};
        scales[t] = present[t] * all(pooling_.channels[c].weight);
      }
      encoders_[c].encode(values, scales, count, codes.from(row, 0));
    }
    return codes;
  }

  Matrix<Doubles> wide_codes_from(int first, int half) {
    const auto codes = codes_from(first);
    const Matrix<Doubles> wide{wide_codes_.data(), codes.row_step};
    for (int i = 0; i < d_; ++i) {
      for (int t = 0, count = chunk_size(first); t < count; ++t)
        wide(i, t) = widen(codes(i, t), half);
    }
    return wide;
  }

  void pool_squares() {
    for (int first = 0; first < longest_; first += chunk) {
      for (int half = 0; half < 2; ++half) {
        const auto codes = wide_codes_from(first, half);
        multiply(solver_.matrix(half), codes, codes, {d_, d_, chunk_size(first), true, first > 0});
      }
    }
    solver_.solve();
    Floats* values = tensor_.data();
    for (int a = 0; a < d_; ++a)
      values[a] = larger(solver_.value(a), Floats{}) / larger(seen_, all(1));
    even_out(pooling_.normalisation, values, d_);

    const auto u = solver_.vectors().transposed();
    const Matrix<Floats> scaled{rotated_.data(), d_};
    const Matrix<Floats> square{scratch_.data(), d_};
    for (int i = 0; i < d_; ++i) {
      for (int a = 0; a < d_; ++a) scaled(i, a) = u(i, a) * values[a];
    }
    multiply(square, scaled, u, {d_, d_, d_, true});
    for (int i = 0, at = 0; i < d_; ++i) {
      for (int j = i; j < d_; ++j) tensor_[at++] = square(i, j);
    }
  }

  // The core is the pooled cube of the codes in the HOSVD's basis.
  void pool_cubes() {
    const bool rotate = needs_basis(pooling_.normalisation);
    if (rotate) {
      for (int half = 0; half < 2; ++half) {
        longest_ <= chunk ? unfolding_gram_from_samples(half) : unfolding_gram_from_tensor(half);
      }
      solver_.solve();
      solver_.drop_null_space();
    }
    tensor_.clear();
    for (int first = 0; first < longest_; first += chunk) {
      const auto codes = codes_from(first);
      const Matrix<Floats> rotated{rotated_.data(), codes.row_step};
      if (rotate)
        multiply(rotated, solver_.vectors(), codes.transposed(), {d_, chunk_size(first), d_});
      add_cubes(rotate ? rotated : codes, d_, chunk_size(first), scratch_.data(), tensor_.data());
    }
    const Floats mean = 1 / larger(seen_, all(1));
    for (std::size_t i = 0; i < size_; ++i) tensor_[i] *= mean;
    if (!rotate) return;
    even_out(pooling_.normalisation, tensor_.data(), size_);
    transform_.apply(solver_.vectors().transposed(), tensor_.data());
  }

  // With the codes as columns of F, the unfolded tensor times its transpose is F·((FᵀF)∘(FᵀF))·Fᵀ.
  void unfolding_gram_from_samples(int half) {
    const int count = longest_;
    const auto codes = wide_codes_from(0, half);
    const Matrix<Doubles> gram{wide_scratch_.data(), codes.row_step};
    const Matrix<Doubles> mixed{&wide_scratch_[chunk * chunk], codes.row_step};
    multiply(gram, codes.transposed(), codes.transposed(), {count, count, d_, true});
    for (int s = 0; s < count; ++s) {
      for (int t = s; t < count; ++t) gram(t, s) = gram(s, t) *= gram(s, t);
    }
    multiply(mixed, codes, gram, {d_, count, count});
    multiply(solver_.matrix(half), mixed, codes, {d_, d_, count, true});
  }

  void unfolding_gram_from_tensor(int half) {
    const Buffer<Doubles> cube(size_);
    cube.clear();
    for (int first = 0; first < longest_; first += chunk) {
      add_cubes(wide_codes_from(first, half), d_, chunk_size(first), wide_scratch_.data(),
                cube.data());
    }
    // Column (j, k) of the unfolding stands twice unless j = k.
    const std::uint32_t* place = transform_.places().data();
    const Matrix<Doubles> columns{wide_scratch_.data(), 1, d_};
    for (int j = 0; j < d_; ++j) {
      for (int k = j; k < d_; ++k) {
        for (int i = 0; i < d_; ++i)
          columns(i, k - j) = cube[*place++] * (k == j ? 1 : std::sqrt(2.0));
      }
      multiply(solver_.matrix(half), columns, columns, {d_, d_, d_ - j, true, j > 0});
    }
  }

  const SymmetricPooling& pooling_;
  int d_;
  std::size_t size_;
  std::vector<float> packing_;
  std::vector<Encoder> encoders_;
  EigenSolver solver_;
  CubeTransform transform_;
  Buffer<Floats> samples_;
  Buffer<Floats> codes_;
  Buffer<Floats> rotated_;
  Buffer<Floats> scratch_;
  Buffer<Floats> tensor_;
  Buffer<Doubles> wide_codes_;
  Buffer<Doubles> wide_scratch_;

  std::span<const SymmetricJob> jobs_;
  int longest_ = 0;
  int coded_ = -1;  // the chunk that `codes_` holds
  Floats seen_{};   // how many samples each lane has had
};

inline void pool_symmetric(const SymmetricPooling& pooling, std::span<const SymmetricJob> jobs) {
  [[maybe_unused]] const FlushSubnormals flush;
  SymmetricPooler pooler(pooling);
  while (!jobs.empty() && jobs.front().count == 0) jobs = jobs.subspan(1);
  while (!jobs.empty()) {
    std::size_t size = std::min<std::size_t>(lanes, jobs.size());
    while (jobs[0].count <= SymmetricPooler::chunk && jobs[size - 1].count > SymmetricPooler::chunk)
      --size;
    pooler.pool(jobs.first(size));
    jobs = jobs.subspan(size);
  }
}

}  // namespace skelkern::SKELKERN_ISA
