#pragma once

#include <string>

#include "open/files/harvest.hpp"

namespace skelkern {

/// Gives clips that have no label that of their folder, and a subject where a level of folders
/// is named like one. Fails if it cannot tell which level is the label.
void label_from_folders(Harvest& harvest, const std::string& shown);

/// Makes names unique by putting their file first. In a benchmark a repeated name is an error.
void settle_names(Harvest& harvest, bool is_benchmark);

/// Leaves out `X_filtered` where `X` was read: DeepLabCut and others save a smoothed copy so.
/// Of its trackers' `X_el`, `X_bx` and `X_sk`, the first is kept.
void drop_trackers_copies(Harvest& harvest);

/// Makes one subject of `1`, `01` and `1.0`, or of `S1` and `s01`, and one label of `1` and `1.0`,
/// or of `Wave` and `wave`, with a warning. Else one person would lie on both sides of a split.
void unify_spellings(Harvest& harvest);

}  // namespace skelkern
