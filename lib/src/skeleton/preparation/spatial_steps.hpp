#pragma once

#include "skelkern/clip.hpp"

// Each step measures the first person, and moves everyone alike.

namespace skelkern {

/// Moves the body's mean origin to 0.
void centre_clip(Clip& clip);
/// Moves the body's origin to 0 in every frame.
void centre_frames(Clip& clip);
/// Scales the clip so that its longest chain of bones measures `size`.
void scale_body(Clip& clip, double size);
/// Turns the clip about the vertical so that its mean left-to-right line points along +x.
void face_forward(Clip& clip);
/// Gives each of the first person's bones its median length in every frame.
void steady_limb_lengths(Clip& clip);

}  // namespace skelkern
