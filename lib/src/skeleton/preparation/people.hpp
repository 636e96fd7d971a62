#pragma once

#include <vector>

#include "skelkern/clip.hpp"

namespace skelkern {

/// The clip once for each person who appears in it, with that person first and without the frames
/// in which they are wholly missing or at 0. Describing all of them, and taking the mean, makes the
/// order of people irrelevant.
std::vector<Clip> points_of_view(const Clip& clip);

}  // namespace skelkern
