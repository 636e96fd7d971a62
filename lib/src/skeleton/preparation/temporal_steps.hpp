#pragma once

#include "skelkern/clip.hpp"

namespace skelkern {

/// Bridges gaps of up to `longest` frames with straight lines; at an end of the clip, holds the
/// nearest point.
void fill_gaps(Clip& clip, int longest);

/// A Gaussian filter, `sigma` frames wide. What is missing stays missing, and does not spread.
Clip smoothed(const Clip& clip, double sigma);

/// Exactly `frames` frames over the same span: interpolated, or averaged when there are fewer.
Clip resampled(const Clip& clip, int frames);

}  // namespace skelkern
