#pragma once

#include <cstddef>
#include <optional>

#include "layouts/joint_map.hpp"

namespace skelkern {

constexpr std::size_t hand_joints = 21;

/// A built-in body, then the left hand and the right.
JointMap body_with_hands(const JointMap& body);

/// How many of so many joints come before those of the face and the hands.
std::size_t joints_of_body(std::size_t joints);

/// COCO-WholeBody's 133 joints, or Halpe's 136 or 68: a body, perhaps a face, and two hands.
std::optional<JointMap> whole_body_of(std::size_t joints, int axes);

}  // namespace skelkern
