#pragma once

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
        tensor_(d_ * z_ * z_) {}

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
  void load_track(const DisplacementJob& job, const float* track, int lane, Floats* points) const {
    const int axes = pooling_.axes;
    for (int t = 0; t < job.count; ++t, track += job.stride, points += axes + 1) {
      float sum = 0;
      for (int axis = 0; axis < axes; ++axis) sum += track[axis];
      if (std::isnan(sum)) continue;
      for (int axis = 0; axis < axes; ++axis) points[axis][lane] = track[axis];
      points[axes][lane] = 1;
    }
  }

  void load(std::span<const DisplacementJob> jobs) const {
    const int longest = jobs.back().count;
    for (int i = 0; i < longest * (pooling_.axes + 1); ++i) a_[i] = b_[i] = Floats{};
    Floats step{};
    for (int lane = 0; lane < static_cast<int>(jobs.size()); ++lane) {
      load_track(jobs[lane], jobs[lane].a, lane, a_.data());
      load_track(jobs[lane], jobs[lane].b, lane, b_.data());
      step[lane] = static_cast<float>(time_of(1, jobs[lane].count));
    }
    const Floats one = all(1);
    const Floats decay = all(-log2_e / (2 * pooling_.lag_sigma * pooling_.lag_sigma));
    for (int t = 0; t < longest; ++t) {
      const Floats time = step * all(t);
      time_.encode(&time, &one, 1, {&times_[t * z_], 1});
      lags_[t] = power_of_two(time * time * decay);
    }
  }

  // sums ← Σ over t′ ≥ t of weight·φ(aₜ − bₜ′)⊗φ(t′). Returns the sum of the weights.
  Floats sum_late(int early, int count, Matrix<Floats> sums) const {
    const int axes = pooling_.axes;
    const int pivots = d_ / axes;
    const Floats* from = &a_[early * (axes + 1)];
    Floats total{};
    for (int first = early; first < count; first += chunk) {
      const int size = std::min(chunk, count - first);
      // Frame by frame and axis by axis, so that the codes lie as (frame, axis, pivot).
      Floats moves[3 * chunk];
      Floats weights[3 * chunk];
      for (int i = 0; i < size; ++i) {
        const Floats* to = &b_[(first + i) * (axes + 1)];
        const Floats weight = lags_[first + i - early] * from[axes] * to[axes];
        total += weight;
        for (int axis = 0; axis < axes; ++axis) {
          moves[i * axes + axis] = from[axis] - to[axis];
          weights[i * axes + axis] = weight;
        }
      }
      space_.encode(moves, weights, size * axes, {codes_.data(), 1, pivots});
      multiply(sums, {codes_.data(), 1, d_}, {&times_[first * z_], 1, z_},
               {d_, z_, size, false, first > early});
    }
    return total;
  }

  Floats sum_pairs(int count) const {
    Floats total{};
    for (int first = 0; first < count; first += chunk) {
      const int size = std::min(chunk, count - first);
      for (int i = 0; i < size; ++i)
        total += sum_late(first + i, count, {&late_sums_[i * d_ * z_], z_});
      for (int row = 0; row < d_; ++row) {
        multiply<Floats>({&tensor_[row * z_ * z_], z_}, {&times_[first * z_], 1, z_},
                         {&late_sums_[row * z_], 1, d_ * z_}, {z_, z_, size, false, first > 0});
      }
    }
    return total;
  }

  void deliver(std::span<const DisplacementJob> jobs) const {
    Floats weight{};
    std::array<float*, lanes> whole{};
    std::array<float*, lanes> upper{};
    for (std::size_t lane = 0; lane < jobs.size(); ++lane) {
      weight[lane] = jobs[lane].weight;
      (jobs[lane].strict_upper ? upper : whole)[lane] = jobs[lane].sum;
    }
    for (int i = 0; i < d_ * z_ * z_; ++i) tensor_[i] *= weight;
    add_lanes(tensor_.data(), d_ * z_ * z_, whole);
    int kept = 0;
    for (int fibre = 0; fibre < d_ * z_; ++fibre) {
      for (int late = fibre % z_ + 1; late < z_; ++late)
        tensor_[kept++] = tensor_[fibre * z_ + late];
    }
    add_lanes(tensor_.data(), kept, upper);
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
  Buffer<Floats> tensor_;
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
