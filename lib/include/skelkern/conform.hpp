#pragma once

#include "skelkern/clip.hpp"

namespace skelkern {

/// Throws unless the clip's arrays have the sizes that its counts state, and hold no infinity.
void check_clip(const Clip& clip);

/// The clip in `layout`, with joints and scores matched by name. Throws if it lacks any.
Clip conformed(const Clip& clip, const LayoutPtr& layout);

}  // namespace skelkern
