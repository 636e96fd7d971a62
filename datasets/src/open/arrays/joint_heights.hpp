#pragma once

#include <optional>
#include <span>
#include <utility>

#include "skelkern/clip.hpp"

// Which way is up, for joints with no anatomy to tell, such as a hand's or an animal's.

namespace skelkern {

/// The joints that lie highest and lowest on average, if the first is above the second in nearly
/// every clip.
std::optional<std::pair<int, int>> top_and_bottom(std::span<const Clip> clips);

/// The share of the clips in which `top` lies above `bottom`; NaN if none shows both.
double share_upright(std::span<const Clip> clips, int top, int bottom);

}  // namespace skelkern
