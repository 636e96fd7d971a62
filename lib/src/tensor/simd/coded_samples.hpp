#pragma once

#include "tensor/simd/encode.hpp"

namespace skelkern::SKELKERN_ISA {

/// The codes of one job's samples in each lane. They are made a chunk at a time, so memory is flat
/// and time is linear in their number.
class CodedSamples {
 public:
  static constexpr int chunk = 81;

  explicit CodedSamples(const SymmetricPooling& pooling)
      : channels_(pooling.channels),
        order_(pooling.order),
        d_(pooling.side()),
        samples_(chunk * channels_.size()),
        codes_(d_ * chunk),
        wide_codes_(d_ * chunk) {
    for (const auto& channel : channels_) encoders_.emplace_back(channel.map);
  }

  void start(std::span<const SymmetricJob> jobs) {
    jobs_ = jobs;
    coded_ = -1;
  }

  int jobs() const { return static_cast<int>(jobs_.size()); }
  int longest() const { return jobs_.back().count; }
  int chunk_size(int first) const { return std::min(chunk, longest() - first); }
  /// One over the weight of each lane's samples, once the last chunk has been coded.
  Floats mean_weight() const { return 1 / (seen_ > 0 ? seen_ : all(1)); }

  /// d × count codes for the chunk that starts at `first`. An absent sample gives zeros.
  Matrix<Floats> codes(int first) {
    // An odd step spreads the rows over the cache.
    const Matrix<Floats> codes{codes_.data(), chunk_size(first) | 1};
    if (std::exchange(coded_, first) != first) encode(first, codes);
    return codes;
  }

  /// The same in the precision of `Real`, for one part of the lanes.
  template <class Real>
  Matrix<Real> codes_as(int first, int part) {
    const auto narrow = codes(first);
    if constexpr (parts_of<Real> == 1) {
      return narrow;
    } else {
      const Matrix<Doubles> wide{wide_codes_.data(), narrow.row_step};
      for (int i = 0, d = d_, count = chunk_size(first); i < d; ++i) {
        for (int t = 0; t < count; ++t) wide(i, t) = widen(narrow(i, t), part);
      }
      return wide;
    }
  }

 private:
  // Turns each 1 into the factor of that sample's code: the root, by the order, of its weight.
  void weigh(int first, int count, Floats* present) {
    for (int t = 0; t < count; ++t) {
      Floats weights = present[t];
      for (int lane = 0; lane < jobs(); ++lane) {
        if (jobs_[lane].trust == nullptr || weights[lane] == 0) continue;
        const float trust = jobs_[lane].trust[first + t];
        weights[lane] = trust;
        present[t][lane] = order_ == 2 ? std::sqrt(trust) : std::cbrt(trust);
      }
      seen_ += weights;
    }
  }

  void encode(int first, Matrix<Floats> codes) {
    const int count = chunk_size(first);
    const int channels = static_cast<int>(channels_.size());
    Floats* const samples = samples_.data();
    for (int i = 0; i < count * channels; ++i) samples[i] = all(NAN);
    for (int lane = 0; lane < jobs(); ++lane) {
      const int own = std::min(count, jobs_[lane].count - first) * channels;
      const float* given = jobs_[lane].samples;
      for (int i = 0; i < own; ++i) samples[i][lane] = given[first * channels + i];
    }
    if (first == 0) seen_ = Floats{};
    Floats present[chunk];
    for (int t = 0; t < count; ++t) {
      present[t] = all(1);
      for (int c = 0; c < channels; ++c)
        present[t] = is_number(samples[t * channels + c]) ? present[t] : Floats{};
    }
    weigh(first, count, present);
    for (int c = 0, row = 0; c < channels; row += channels_[c++].map.size()) {
      Floats values[chunk];
      Floats scales[chunk];
      const Floats weight = all(channels_[c].weight);
      for (int t = 0; t < count; ++t) {
        values[t] = present[t] > 0 ? samples[t * channels + c] : Floats{};
        scales[t] = present[t] * weight;
      }
      encoders_[c].encode(values, scales, count, codes.from(row, 0));
    }
  }

  const std::vector<Channel>& channels_;
  int order_;
  int d_;
  std::vector<Encoder> encoders_;
  Buffer<Floats> samples_;
  Buffer<Floats> codes_;
  Buffer<Doubles> wide_codes_;

  std::span<const SymmetricJob> jobs_;
  int coded_ = -1;  // the chunk that `codes_` holds
  Floats seen_{};   // the weight of the samples that each lane has had
};

}  // namespace skelkern::SKELKERN_ISA
