#pragma once

#include <span>
#include <string_view>

#include "reading/space.hpp"
#include "skelkern/layout.hpp"

namespace skelkern {

/// A built-in layout, and how its tracker's files usually come.
struct KnownLayout {
  LayoutPtr layout{};
  Space space{};
  bool told_by_count = false;  ///< No other skeleton in common use has as many joints.
};

std::span<const KnownLayout> known_layouts();
/// Null if there is none.
const KnownLayout* find_known_layout(std::string_view name);

}  // namespace skelkern
