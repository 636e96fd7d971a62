#pragma once

#include <span>
#include <vector>

#include "skelkern/clip.hpp"

namespace skelkern {

/// Each clip's label as a number, with a decimal point or comma; NaN where it has none. Throws
/// Error, naming the clip, for a label that is no number or could be two.
std::vector<double> numeric_labels(std::span<const ClipInfo> clips);

}  // namespace skelkern
