#pragma once

#include <vector>

#include "skelkern/clip.hpp"

namespace skelkern {

/// False if the person is wholly missing from the frame, or wholly at 0.
bool appears(const Clip& clip, int person, int frame);

/// Turns confidences of any scale into weights for pooling: their squares, over the mean of those
/// for that joint. Removes them if they are all alike.
void trust_by_confidence(Clip& clip);

/// The clip once for each person who appears in it, with that person first and without the frames
/// in which they are wholly missing or at 0. Describing all of them, and taking the mean, makes the
/// order of people irrelevant.
std::vector<Clip> points_of_view(const Clip& clip);

}  // namespace skelkern
