#pragma once

#include <cstdint>
#include <vector>

namespace skelkern {

/// Where a value of a clip's mirror image comes from: entry i of its descriptor is
/// `sign[i] · x[twin[i]]`, for the clip's own descriptor x. So mirror images cost no extraction.
/// Empty if the descriptor has no such symmetry.
struct MirrorMap {
  std::vector<std::uint32_t> twin{};
  std::vector<std::int8_t> sign{};

  bool empty() const { return twin.empty(); }
  void add(std::size_t column, int factor = 1) {
    twin.push_back(static_cast<std::uint32_t>(column));
    sign.push_back(static_cast<std::int8_t>(factor));
  }
};

}  // namespace skelkern
