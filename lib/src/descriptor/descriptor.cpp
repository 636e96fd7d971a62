#include "descriptor/descriptor.hpp"

#include <numeric>

#include "base/fail.hpp"
#include "tensor/packing.hpp"

namespace skelkern {

void Descriptor::add_block(Packing packing, std::vector<int> shape, std::vector<int> joints,
                           int joint_side) {
  std::size_t entries =
      std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies<>());
  if (packing == Packing::symmetric)
    entries = packed_size(static_cast<int>(shape.size()), shape[0]);
  if (packing == Packing::strict_upper) entries = shape[0] * packed_size(2, shape[1] - 1);
  constexpr std::size_t most_columns = 20'000'000;
  if (size() + entries > most_columns) {
    fail("a descriptor would have over {} dimensions; choose fewer joints or pivots", most_columns);
  }
  blocks_.push_back({size(), entries, packing, std::move(shape), std::move(joints), joint_side});
}

}  // namespace skelkern
