#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "layouts/joint_map.hpp"

namespace skelkern {

constexpr std::size_t hand_joints = 21;

/// A built-in body, then the left hand and the right.
JointMap body_with_hands(const JointMap& body);

/// COCO-WholeBody's 133 joints, or Halpe's 136 or 68: a body, perhaps a face, and two hands.
std::optional<JointMap> whole_body_of(std::size_t joints, int axes);

}  // namespace skelkern
