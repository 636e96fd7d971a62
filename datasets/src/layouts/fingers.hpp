#pragma once

#include <string>
#include <vector>

namespace skelkern {

/// The joints of one hand that are named after its fingers.
struct NamedFingers {
  std::string side{};                       ///< `_left`, `_right` or nothing.
  std::vector<std::vector<int>> fingers{};  ///< Each from its base to its tip.
};

/// Knows `RIndex2PIP`, `left_ring_distal`, `thumb_01_l` and `forefinger3` alike. A lone thumb, as a
/// depth camera gives, is no hand.
std::vector<NamedFingers> fingers_by_name(const std::vector<std::string>& joints);

}  // namespace skelkern
