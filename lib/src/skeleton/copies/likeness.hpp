#pragma once

#include "skelkern/clip.hpp"

namespace skelkern {

/// Clips whose lengths differ by more are not compared: a filter may drop two frames at each end.
constexpr int most_frames_trimmed = 4;

/// How far rounding may have moved a coordinate, judged from the decimals that the clip's have.
float rounding_of(const Clip& clip);

/// Whether two clips hold the same coordinates, but for rounding or a smoothing of either.
/// `slack` is the greater of their roundings. Smoothing shows only if one has `jitter`: some filter
/// turns any sine into any other.
bool same_performance(const Clip& a, const Clip& b, float slack, bool jitter);

}  // namespace skelkern
