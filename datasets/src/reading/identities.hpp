#pragma once

#include <string>
#include <vector>

#include "reading/harvest.hpp"

namespace skelkern {

/// Makes names unique by putting their file first. In a benchmark a repeated name is an error.
void settle_names(Harvest& harvest, bool is_benchmark);

/// Where everything was cut from one recording, lets its labelled runs stand as recordings, as
/// there would otherwise be nothing to test on.
void settle_recordings(Harvest& harvest);

/// Stills stay together by the recording that they came from. Where most classes have only one, as
/// in a table sorted by class, each still stands as a recording.
void settle_stills(Harvest& harvest);

/// Leaves out `X_filtered` where `X` was read: DeepLabCut and others save a smoothed copy so.
void drop_filtered_copies(Harvest& harvest);

/// Makes one subject of `1`, `01` and `1.0`, and one label of `1` and `1.0`, with a warning.
void unify_numbers(Harvest& harvest);

/// Warns of labels or subjects that differ only in letter case or blanks.
void check_spellings(Harvest& harvest);

/// The places of the clips of these subjects. Fails if one of them has no clip.
std::vector<std::size_t> places_of_subjects(std::span<const ClipInfo> infos,
                                            const std::vector<std::string>& subjects,
                                            const std::string& shown);

}  // namespace skelkern
