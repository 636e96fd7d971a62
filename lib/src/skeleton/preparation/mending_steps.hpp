#pragma once

#include "skelkern/clip.hpp"

// Steps for what poor cameras do. Lengths are shares of the first person's body size.

namespace skelkern {

/// Where a joint and its twin leap to each other's places, and later back, gives each its own track
/// again. The sides that they have for most of the clip are believed.
void mend_swaps(Clip& clip);

/// Replaces a point that lies `least` or more from the median of its five nearest frames, and far
/// outside their spread, by that median; unless over a quarter of the frame's joints do.
void mend_spikes(Clip& clip, double least);

/// Takes out whatever jitter is beyond `floor`. A joint is smoothed most where it moves least, and
/// a clip with no such jitter is left as it is.
void denoise(Clip& clip, double floor);

}  // namespace skelkern
