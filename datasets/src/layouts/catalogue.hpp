#pragma once

#include <span>
#include <string_view>

#include "layouts/space.hpp"
#include "skelkern/layout.hpp"

namespace skelkern {

/// A built-in layout, and how its tracker's files usually come.
struct KnownLayout {
  LayoutPtr layout{};
  Space space{};
  bool told_by_count = false;  ///< It is by far the commonest with so many joints.
  bool reordered = false;      ///< Its joints are another layout's, so only their order tells it.
};

std::span<const KnownLayout> known_layouts();
/// Null if there is none.
const KnownLayout* find_known_layout(std::string_view name);

/// Adds a mesh of so many points, as detail.
void add_face(Layout& layout, int points);
/// Adds MediaPipe's left hand and then its right, each hung from the body's wrist.
void add_hands(Layout& layout);

}  // namespace skelkern
