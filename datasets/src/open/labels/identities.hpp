#pragma once

#include <string>
#include <vector>

#include "open/files/harvest.hpp"

namespace skelkern {

/// Makes names unique by putting their file first. In a benchmark a repeated name is an error.
void settle_names(Harvest& harvest, bool is_benchmark);

/// Leaves out `X_filtered` where `X` was read: DeepLabCut and others save a smoothed copy so.
void drop_filtered_copies(Harvest& harvest);

}  // namespace skelkern
