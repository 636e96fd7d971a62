#pragma once

#include <span>
#include <string>
#include <vector>

#include "open/files/harvest.hpp"

namespace skelkern {

/// Makes one subject of `1`, `01` and `1.0`, or of `S1` and `s01`, and one label of `1` and `1.0`,
/// or of `Wave` and `wave`, with a warning. Else one person would lie on both sides of a split.
void unify_spellings(Harvest& harvest);

}  // namespace skelkern
