#include "tensor/pooling.hpp"

#include <algorithm>

#include "tensor/simd/kernels.hpp"

namespace skelkern {

int SymmetricPooling::side() const {
  int sum = 0;
  for (const auto& channel : channels) sum += channel.map.size();
  return sum;
}

// Jobs that share a vector all cost as much as the longest of them, so they go by length.
void pool(const SymmetricPooling& pooling, std::vector<SymmetricJob> jobs) {
  std::ranges::stable_sort(jobs, {}, &SymmetricJob::count);
  chosen_kernels().pool_symmetric(pooling, jobs);
}

void pool(const DisplacementPooling& pooling, std::vector<DisplacementJob> jobs) {
  std::ranges::stable_sort(jobs, {}, &DisplacementJob::count);
  chosen_kernels().pool_displacements(pooling, jobs);
}

void pool(const ProfilePooling& pooling, const ProfileJob& job) {
  chosen_kernels().pool_profiles(pooling, job);
}

}  // namespace skelkern
