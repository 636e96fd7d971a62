#pragma once

#include <string>

#include "base/random.hpp"
#include "skelkern/clip.hpp"

namespace skelkern::synth {

/// A `kinect-v2` clip as an NTU `.skeleton` file. If `dirty`, it may gain what real files have:
/// furniture or a passer-by tracked as a body and listed first, an id that changes, empty frames,
/// and a joint at the origin.
std::string skeleton_text(const Clip& clip, bool dirty, Random random);

}  // namespace skelkern::synth
