#pragma once

#include "tensor/simd/delivery.hpp"
#include "tensor/simd/encode.hpp"
#include "tensor/simd/multiply.hpp"

namespace skelkern::SKELKERN_ISA {

/// The first `count` lanes, or fewer if there are not so many; the rest are NaN.
inline Floats floats_at(const float* values, int count) {
  Floats loaded = all(NAN);
  if (count >= lanes) std::memcpy(&loaded, values, sizeof loaded);
  for (int lane = 0; count < lanes && lane < count; ++lane) loaded[lane] = values[lane];
  return loaded;
}

/// One series in each lane, and a chunk of frames at a time.
inline void pool_profiles(const ProfilePooling& pooling, const ProfileJob& job) {
  constexpr int chunk = 32;
  [[maybe_unused]] const FlushSubnormals flush;
  const int pivots = pooling.value.map.size();
  const int z = pooling.time.size();
  const Encoder value_encoder(pooling.value.map);
  const Encoder time_encoder(pooling.time);
  const Buffer<Floats> storage((pivots + z) * chunk + pivots * z);
  const Matrix<Floats> codes{storage.data(), 1, pivots};
  const Matrix<Floats> times{&codes(0, chunk), 1, z};
  Floats* const profiles = &times(0, chunk);
  std::vector<std::uint32_t> places(static_cast<std::size_t>(pivots) * z);
  std::iota(places.begin(), places.end(), 0);
  const std::vector<float> factors(places.size(),
                                   static_cast<float>(pooling.value.weight / job.frames));

  for (int first = 0; first < job.frames; first += chunk) {
    const int count = std::min(chunk, job.frames - first);
    Floats values[chunk];
    Floats scales[chunk];
    for (int t = 0; t < count; ++t) {
      values[t] = all(time_of(first + t, job.frames));
      scales[t] = all(1);
    }
    time_encoder.encode(values, scales, count, times);
    for (int series = 0; series < job.series; series += lanes) {
      const int left = job.series - series;
      for (int t = 0; t < count; ++t) {
        const std::size_t at = static_cast<std::size_t>(first + t) * job.series + series;
        const Floats value = floats_at(job.values + at, left);
        const Floats trust = job.trust == nullptr ? all(1) : floats_at(job.trust + at, left);
        values[t] = is_number(value) ? value : Floats{};
        scales[t] = is_number(value) ? trust : Floats{};
      }
      value_encoder.encode(values, scales, count, codes);
      multiply<Floats>({profiles, z}, codes, times, {pivots, z, count});
      Delivery delivery;
      for (int lane = 0; lane < std::min(left, lanes); ++lane)
        delivery.assign(lane, job.sum + (series + lane) * places.size(), job.weight);
      delivery.add(profiles, places, factors);
    }
  }
}

}  // namespace skelkern::SKELKERN_ISA
