#pragma once

#include <vector>

#include "sequence/frames/pace.hpp"
#include "skelkern/recording.hpp"

namespace skelkern::sequence {

/// Made-up recordings of each subject's clips in a shuffled order. Between two clips the body
/// rests, jitters and moves to its next pose, or goes straight on. The order of `clips` matters.
std::vector<Recording> splice(std::span<const Clip> clips, const Pace& pace);

}  // namespace skelkern::sequence
