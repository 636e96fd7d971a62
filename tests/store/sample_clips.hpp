#pragma once

#include <vector>

#include "skelkern/clip.hpp"
#include "skelkern/recipe.hpp"

namespace skelkern::testing {

/// Seeded clips of a three-joint arm. Labels alternate between `wave` and `挥手`, which differ in
/// how the hand moves; there are four subjects.
std::vector<Clip> arm_clips(int count);

/// A recipe with a few hundred dimensions.
Recipe arm_recipe();

}  // namespace skelkern::testing
