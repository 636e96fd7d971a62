#pragma once

#include <string>
#include <vector>

#include "open/files/harvest.hpp"

namespace skelkern {

/// Makes names unique by putting their file first. In a benchmark a repeated name is an error.
void settle_names(Harvest& harvest, bool is_benchmark);

/// Where everything was cut from one recording, lets its labelled runs stand as recordings, as
/// there would otherwise be nothing to test on.
void settle_recordings(Harvest& harvest);

/// Stills stay together by the recording that they came from. Where most classes have only one, as
/// in a table sorted by class, each fifth of it stands as a recording.
void settle_stills(Harvest& harvest);

/// Leaves out `X_filtered` where `X` was read: DeepLabCut and others save a smoothed copy so.
void drop_filtered_copies(Harvest& harvest);

}  // namespace skelkern
