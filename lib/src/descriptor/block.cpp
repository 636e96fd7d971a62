#include "descriptor/block.hpp"

#include <algorithm>
#include <numeric>

namespace skelkern {

void attribute(const Block& block, std::span<const double> by_column, std::span<double> by_joint) {
  const auto own = by_column.subspan(block.first, block.size);
  if (block.joint_side == 0) {
    const double total = std::accumulate(own.begin(), own.end(), 0.0);
    if (block.joints.empty()) by_joint.back() += total;
    for (const int joint : block.joints) by_joint[joint] += total / block.joints.size();
    return;
  }
  const auto joint_at = [&](std::size_t index, std::size_t otherwise) -> std::size_t {
    return index / block.joint_side < block.joints.size() ? block.joints[index / block.joint_side]
                                                          : otherwise;
  };
  auto value = own.begin();
  for (int i = 0; i < block.shape[0]; ++i) {
    const std::size_t row_joint = joint_at(i, by_joint.size() - 1);
    for (int j = i; j < block.shape[0]; ++j, ++value) {
      by_joint[row_joint] += *value / 2;
      by_joint[joint_at(j, row_joint)] += *value / 2;
    }
  }
}

void mark_unseen(const Block& block, const std::vector<bool>& unseen, std::vector<bool>& columns) {
  auto column = columns.begin() + static_cast<std::ptrdiff_t>(block.first);
  if (block.joint_side == 0) {
    const auto lost = std::ranges::count_if(block.joints, [&](int joint) { return unseen[joint]; });
    std::fill_n(column, block.size, lost > 0 && 2 * lost >= std::ssize(block.joints));
    return;
  }
  const auto lost = [&](std::size_t index) {
    return index / block.joint_side < block.joints.size() &&
           unseen[block.joints[index / block.joint_side]];
  };
  for (int i = 0; i < block.shape[0]; ++i) {
    for (int j = i; j < block.shape[0]; ++j) *column++ = lost(i) || lost(j);
  }
}

}  // namespace skelkern
