#pragma once

#include "tensor/simd/cube_pooler.hpp"
#include "tensor/simd/delivery.hpp"
#include "tensor/simd/square_pooler.hpp"

namespace skelkern::SKELKERN_ISA {

/// The jobs that go into one vector. Those of one chunk find their basis in another way than the
/// longer ones, so the two kinds never share.
inline std::span<const SymmetricJob> next_batch(std::span<const SymmetricJob> jobs) {
  constexpr int chunk = CodedSamples::chunk;
  std::size_t size = std::min<std::size_t>(lanes, jobs.size());
  while (jobs[0].count <= chunk && jobs[size - 1].count > chunk) --size;
  return jobs.first(size);
}

template <class Pooler>
void pool_batches(const SymmetricPooling& pooling, std::span<const SymmetricJob> jobs) {
  CodedSamples samples(pooling);
  Pooler pooler(pooling);
  const auto places = pooler.places();
  const auto packing = packing_weights(pooling.order, pooling.side());
  const Buffer<Floats> tensor(places.size());
  while (!jobs.empty()) {
    const auto batch = next_batch(jobs);
    jobs = jobs.subspan(batch.size());
    samples.start(batch);
    pooler.pool(samples, tensor.data());
    even_out_entries(pooling.normalisation, tensor.data(), places.size());
    Delivery delivery;
    for (std::size_t lane = 0; lane < batch.size(); ++lane)
      delivery.assign(lane, batch[lane].sum, batch[lane].weight);
    delivery.add(tensor.data(), places, packing);
  }
}

/// An eigenvalue's error is a share of the trace, and a floor far above it keeps it from being
/// amplified. Codes have unit length, but raw values set no bound on the trace.
inline bool single_precision_serves(const SymmetricPooling& pooling) {
  double trace = 0;
  for (const auto& channel : pooling.channels)
    trace += channel.map.pivots > 0 ? channel.weight * channel.weight : INFINITY;
  return !pooling.normalisation.custom && pooling.normalisation.floor > 1e-4 * trace;
}

inline void pool_symmetric(const SymmetricPooling& pooling, std::span<const SymmetricJob> jobs) {
  [[maybe_unused]] const FlushSubnormals flush;
  while (!jobs.empty() && jobs.front().count == 0) jobs = jobs.subspan(1);
  if (pooling.order == 3) return pool_batches<CubePooler>(pooling, jobs);
  if (single_precision_serves(pooling)) return pool_batches<SquarePooler<Floats>>(pooling, jobs);
  pool_batches<SquarePooler<Doubles>>(pooling, jobs);
}

}  // namespace skelkern::SKELKERN_ISA
