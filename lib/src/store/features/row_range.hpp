#pragma once

#include <span>

#include "store/clip_file.hpp"

namespace skelkern {

/// Throws Error, naming the clip, if a row of a feature file is far too large to be its
/// descriptors. It is all that can be asked of a row with no checksum, which may have been edited.
void check_row_range(const ClipFile& file, std::size_t index, std::span<const float> row);

}  // namespace skelkern
