#pragma once

#include "skelkern/clip.hpp"

namespace skelkern {

/// Marks as missing the joints at exactly zero or -1, which is how trackers write those they did
/// not see. The root of a body that was centred on it stays.
void mask_zeros(Clip& clip);

/// Where the frame numbers otherwise run on by one, puts a frame with no body in place of each
/// that is left out.
void restore_absent_frames(Clip& clip);

}  // namespace skelkern
