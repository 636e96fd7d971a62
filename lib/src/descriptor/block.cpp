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

void spread_guesswork(const Block& block, std::span<const float> guessed,
                      std::span<float> columns) {
  auto column = columns.begin() + static_cast<std::ptrdiff_t>(block.first);
  if (block.joint_side == 0) {
    float sum = 0;
    for (const int joint : block.joints) sum += guessed[joint];
    std::fill_n(column, block.size,
                std::min(1.0F, sum / std::max(1.0F, block.joints.size() / 2.0F)));
    return;
  }
  const auto of_row = [&](std::size_t index) {
    return index / block.joint_side < block.joints.size()
               ? guessed[block.joints[index / block.joint_side]]
               : 0;
  };
  for (int i = 0; i < block.shape[0]; ++i) {
    for (int j = i; j < block.shape[0]; ++j) *column++ = std::max(of_row(i), of_row(j));
  }
}

}  // namespace skelkern
