#include "tensor/pooling.hpp"

#include <algorithm>

#include "tensor/simd/kernels.hpp"

namespace skelkern {
namespace {

// Jobs that share a vector all cost as much as the longest of them.
template <class Job>
std::span<const Job> by_length(std::vector<Job>& jobs) {
  std::stable_sort(jobs.begin(), jobs.end(),
                   [](const Job& a, const Job& b) { return a.count < b.count; });
  return jobs;
}

}  // namespace

int SymmetricPooling::side() const {
  int sum = 0;
  for (const auto& channel : channels) sum += channel.map.size();
  return sum;
}

void pool(const SymmetricPooling& pooling, std::vector<SymmetricJob> jobs) {
  chosen_kernels().pool_symmetric(pooling, by_length(jobs));
}

void pool(const DisplacementPooling& pooling, std::vector<DisplacementJob> jobs) {
  chosen_kernels().pool_displacements(pooling, by_length(jobs));
}

}  // namespace skelkern
