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
/// The same for each frame by itself.
void face_forward_frames(Clip& clip);
/// Turns the clip about the vertical so that the nearest other person is, on the whole, towards +z.
void face_partner(Clip& clip);
/// Tips the clip so that its stance is upright. A body that leans by over `most_degrees` is not
/// standing, and is tipped less or not at all. In 2-D nothing tells lean from perspective, so it
/// does nothing.
void level(Clip& clip, double most_degrees);
/// Gives each of the first person's bones its median length in every frame.
void steady_limb_lengths(Clip& clip);

}  // namespace skelkern
