#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace skelkern {

/// How a tensor's entries are laid out in columns. The last index runs fastest.
enum class Packing {
  dense,         ///< Every entry.
  symmetric,     ///< Entries i ≤ j (≤ k), each times the root of its number of copies.
  strict_upper,  ///< Entries (i, j, k) with j < k.
};

constexpr std::string_view name_of(Packing packing) {
  if (packing == Packing::dense) return "dense";
  return packing == Packing::symmetric ? "symmetric" : "strict-upper";
}

/// A run of columns that holds one tensor.
struct Block {
  std::size_t first = 0;
  std::size_t size = 0;
  Packing packing = Packing::dense;
  std::vector<int> shape{};   ///< Of the full tensor.
  std::vector<int> joints{};  ///< One joint, a pair, or all that a whole-body tensor covers.
  int joint_side = 0;         ///< In a whole-body matrix, the rows that each joint has in turn.
};

}  // namespace skelkern
