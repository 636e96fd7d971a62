#pragma once

#include <vector>

#include "skelkern/clip.hpp"

namespace skelkern::testing {

/// Seeded clips of a three-joint arm. Labels alternate between `wave` and `挥手`, which differ in
/// how the hand moves; there are four subjects.
std::vector<Clip> arm_clips(int count);

}  // namespace skelkern::testing
