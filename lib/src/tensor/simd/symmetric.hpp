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

inline void pool_symmetric(const SymmetricPooling& pooling, std::span<const SymmetricJob> jobs) {
  [[maybe_unused]] const FlushSubnormals flush;
  while (!jobs.empty() && jobs.front().count == 0) jobs = jobs.subspan(1);
  if (pooling.order == 3) return pool_batches<CubePooler>(pooling, jobs);
  // A floor far above single precision's error in an eigenvalue keeps it from being amplified.
  if (pooling.normalisation.floor >= 1e-3 && !pooling.normalisation.custom)
    return pool_batches<SquarePooler<Floats>>(pooling, jobs);
  pool_batches<SquarePooler<Doubles>>(pooling, jobs);
}

}  // namespace skelkern::SKELKERN_ISA
