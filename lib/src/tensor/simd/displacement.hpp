#pragma once

#include "tensor/simd/delivery.hpp"
#include "tensor/simd/dense.hpp"
#include "tensor/simd/encode.hpp"

namespace skelkern::SKELKERN_ISA {

/// Pools one pair of tracks in each lane, contracting one time mode at a time.
class DisplacementPooler {
 public:
  DisplacementPooler(const DisplacementPooling& pooling, int longest)
      : pooling_(pooling),
        space_(pooling.space),
        time_(pooling.time),
        d_(pooling.axes * pooling.space.size()),
        z_(pooling.time.size()),
        normaliser_({d_, z_, z_}),
        a_(longest * (pooling.axes + 1)),
        b_(longest * (pooling.axes + 1)),
        times_(longest * z_),
        lags_(longest),
        codes_(chunk * d_),
        late_sums_(chunk * d_ * z_),
        tensor_(d_ * z_ * z_),
        ones_(d_ * z_ * z_, 1) {
    a_.clear();
    b_.clear();
    for (int row = 0; row < d_; ++row) {
      for (int early = 0; early < z_; ++early) {
        for (int late = 0; late < z_; ++late) {
          every_place_.push_back((row * z_ + late) * z_ + early);
          if (early < late) upper_places_.push_back(every_place_.back());
        }
      }
    }
  }

  void pool(std::span<const DisplacementJob> jobs) {
    load(jobs);
    const Floats mean = 1 / larger(sum_pairs(jobs.back().count), all(1e-30));
    const int size = d_ * z_ * z_;
    for (int i = 0; i < size; ++i) tensor_[i] *= mean;
    normaliser_.normalise(pooling_.normalisation, tensor_.data());
    deliver(jobs);
  }

 private:
  static constexpr int chunk = 24;

  // A point is its coordinates and then 1, or all zeros if it is absent.
  void load_track(std::span<const DisplacementJob> jobs, const float* DisplacementJob::*track,
                  Floats* points) const {
    const int axes = pooling_.axes;
    const int longest = jobs.back().count;
    // Past the end of a lane's track, a NaN for x is enough to make the point absent.
    for (int t = 0; t < longest; ++t) points[t * (axes + 1)] = all(NAN);
    for (std::size_t lane = 0; lane < jobs.size(); ++lane) {
      const DisplacementJob job = jobs[lane];
      for (int axis = 0; axis < axes; ++axis) {
        for (int t = 0; t < job.count; ++t)
          points[t * (axes + 1) + axis][lane] = (job.*track)[t * job.stride + axis];
      }
    }
    for (int t = 0; t < longest; ++t, points += axes + 1) {
      Floats sum{};
      for (int axis = 0; axis < axes; ++axis) sum += points[axis];
      points[axes] = all(1);
      for (int i = 0; i <= axes; ++i) points[i] = is_number(sum) ? points[i] : Floats{};
    }
  }

  void load(std::span<const DisplacementJob> jobs) const {
    load_track(jobs, &DisplacementJob::a, a_.data());
    load_track(jobs, &DisplacementJob::b, b_.data());
    Floats step{};
    for (std::size_t lane = 0; lane < jobs.size(); ++lane)
      step[lane] = static_cast<float>(time_of(1, jobs[lane].count));
    const Floats decay = all(-log2_e / (2 * pooling_.lag_sigma * pooling_.lag_sigma));
    for (int first = 0, longest = jobs.back().count; first < longest; first += chunk) {
      const int size = std::min(chunk, longest - first);
      Floats times[chunk];
      Floats ones[chunk];
      for (int i = 0; i < size; ++i) {
        times[i] = step * all(first + i);
        ones[i] = all(1);
        lags_[first + i] = power_of_two(times[i] * times[i] * decay);
      }
      time_.encode(times, ones, size, {&times_[first * z_], 1, z_});
    }
  }

  // sums ← Σ over t′ ≥ t of weight·φ(aₜ − bₜ′)⊗φ(t′). Returns the sum of the weights.
  template <int Axes>
  Floats sum_late(int early, int count, Matrix<Floats> sums) const {
    const int pivots = d_ / Axes;
    Floats from[Axes + 1];
    std::memcpy(from, &a_[early * (Axes + 1)], sizeof from);
    Floats total{};
    for (int first = early; first < count; first += chunk) {
      const int size = std::min(chunk, count - first);
      // Frame by frame and axis by axis, so that the codes lie as (frame, axis, pivot).
      Floats moves[3 * chunk];
      Floats weights[3 * chunk];
      for (int i = 0; i < size; ++i) {
        const Floats* to = &b_[(first + i) * (Axes + 1)];
        const Floats weight = lags_[first + i - early] * from[Axes] * to[Axes];
        total += weight;
#pragma GCC unroll 3
        for (int axis = 0; axis < Axes; ++axis) {
          moves[i * Axes + axis] = from[axis] - to[axis];
          weights[i * Axes + axis] = weight;
        }
      }
      space_.encode(moves, weights, size * Axes, {codes_.data(), 1, pivots});
      multiply(sums, {codes_.data(), 1, d_}, {&times_[first * z_], 1, z_},
               {d_, z_, size, false, first > early});
    }
    return total;
  }

  Floats sum_pairs(int count) const {
    Floats total{};
    for (int first = 0; first < count; first += chunk) {
      const int size = std::min(chunk, count - first);
      for (int i = 0; i < size; ++i) {
        const Matrix<Floats> sums{&late_sums_[i * d_ * z_], z_};
        total += pooling_.axes == 3 ? sum_late<3>(first + i, count, sums)
                                    : sum_late<2>(first + i, count, sums);
      }
      multiply<Floats>({tensor_.data(), z_}, {late_sums_.data(), 1, d_ * z_},
                       {&times_[first * z_], 1, z_}, {d_ * z_, z_, size, false, first > 0});
    }
    return total;
  }

  void deliver(std::span<const DisplacementJob> jobs) const {
    Delivery whole;
    Delivery upper;
    for (std::size_t lane = 0; lane < jobs.size(); ++lane)
      (jobs[lane].strict_upper ? upper : whole).assign(lane, jobs[lane].sum, jobs[lane].weight);
    whole.add(tensor_.data(), every_place_, ones_);
    upper.add(tensor_.data(), upper_places_, ones_);
  }

  const DisplacementPooling& pooling_;
  Encoder space_;
  Encoder time_;
  int d_;
  int z_;
  DenseNormaliser normaliser_;
  Buffer<Floats> a_;
  Buffer<Floats> b_;
  Buffer<Floats> times_;
  Buffer<Floats> lags_;
  Buffer<Floats> codes_;
  Buffer<Floats> late_sums_;
  Buffer<Floats> tensor_;  // (row, late, early)
  std::vector<float> ones_;
  std::vector<std::uint32_t> every_place_;
  std::vector<std::uint32_t> upper_places_;
};

inline void pool_displacements(const DisplacementPooling& pooling,
                               std::span<const DisplacementJob> jobs) {
  while (!jobs.empty() && jobs.front().count == 0) jobs = jobs.subspan(1);
  if (jobs.empty()) return;
  [[maybe_unused]] const FlushSubnormals flush;
  DisplacementPooler pooler(pooling, jobs.back().count);
  for (std::size_t first = 0; first < jobs.size(); first += lanes) {
    pooler.pool(jobs.subspan(first, std::min<std::size_t>(lanes, jobs.size() - first)));
  }
}

}  // namespace skelkern::SKELKERN_ISA
