#pragma once

#include <cstddef>
#include <span>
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

/// Shares out a value for each of the block's columns among the joints that the column is about.
/// `by_joint` has an entry for each joint of the layout, and a last one for columns about none.
void attribute(const Block& block, std::span<const double> by_column, std::span<double> by_joint);

/// Given how far each joint is `guessed`, from 0 to 1, says that of the block's columns. One is
/// wholly guessed if half of its joints are.
void spread_guesswork(const Block& block, std::span<const float> guessed, std::span<float> columns);

}  // namespace skelkern
