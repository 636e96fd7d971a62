#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/mirror_map.hpp"
#include "skelkern/tensor.hpp"

namespace skelkern {

/// The indices may come in any order.
constexpr std::size_t packed_index(int d, int i, int j) {
  const int first = std::min(i, j);
  return packed_size(2, d) - packed_size(2, d - first) + (i + j - 2 * first);
}

constexpr std::size_t packed_index(int d, int i, int j, int k) {
  const int first = std::min({i, j, k});
  const int last = std::max({i, j, k});
  const int middle = i + j + k - first - last;
  return packed_size(3, d) - packed_size(3, d - first) +
         packed_index(d - first, middle - first, last - first);
}

/// For each packed entry, the root of its number of copies: with these, packed tensors have the
/// dot products of the full ones.
std::vector<float> packing_weights(int order, int d);

/// How a packed tensor mirrors, given how the vectors that it pools do.
MirrorMap packed_mirror(int order, const MirrorMap& code);

/// Moves between full tensors of order 2 or 3 and their packed, weighted entries.
class Unpacker {
 public:
  Unpacker(int order, int side);

  std::size_t full_size() const { return places_.size(); }
  void unpack(const float* packed, float* full) const;
  /// Packs the symmetric part of `full`: its mean over every order of the indices.
  void pack(const float* full, float* packed) const;

 private:
  std::vector<std::uint32_t> places_;  // where each full entry is packed
  std::vector<float> inverse_weights_;
};

}  // namespace skelkern
