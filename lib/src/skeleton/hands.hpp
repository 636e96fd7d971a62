#pragma once

#include <vector>

#include "skelkern/layout.hpp"

namespace skelkern {

struct Hand {
  int wrist = 0;                            ///< The joint that the fingers hang from.
  std::vector<std::vector<int>> fingers{};  ///< Each from its base to its tip.
};

/// A hand is known by its bones, whatever they are called: four or more chains leave one joint, and
/// none is the mirror image of another. Its twin, if any, has its fingers in the same order.
std::vector<Hand> hands_of(const Layout& layout);

}  // namespace skelkern
