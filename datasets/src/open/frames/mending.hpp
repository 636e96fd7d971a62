#pragma once

#include <cstddef>

#include "skelkern/clip.hpp"

namespace skelkern {

/// What mask_wild_values found: how many joints, and the first of them.
struct WildValues {
  std::size_t count = 0;
  int frame = 0;
  int joint = 0;
};

/// Marks as missing each joint that has an axis unknown, infinite or beyond the limit, and each
/// such score.
WildValues mask_wild_values(Clip& clip);

/// Marks as missing the joints at exactly zero or -1, which is how trackers write those they did
/// not see. The root of a body that was centred on it stays.
void mask_zeros(Clip& clip);

/// Where the frame numbers otherwise run on by one, puts a frame with no body in place of each
/// that is left out.
void restore_absent_frames(Clip& clip);

/// MediaPipe counts a hand's depth from its own wrist, and the pose's from the hips. This moves
/// each hand whose wrist is at depth 0 to the depth of its arm, so a second call changes nothing.
/// Returns whether it moved any.
bool attach_hands(Clip& clip);

/// Gives coordinates that are shares of a picture's width and height one scale, that of the height.
/// Depth goes with the width, as in MediaPipe. Returns false, and changes nothing, if they are not
/// such shares: pixels, or a body about the origin, as world landmarks are.
bool undo_picture_shares(Clip& clip, double aspect, int height_axis);

/// Turns upright bodies into their mirror images, or back.
void mirror_bodies(Clip& clip);

}  // namespace skelkern
