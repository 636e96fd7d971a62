#pragma once

#include <span>
#include <string>
#include <vector>

#include "open/files/harvest.hpp"

namespace skelkern {

/// What the spellings of one label have in common.
std::string plain_label(std::string_view label);

/// Makes one subject of `1`, `01` and `1.0`, or of `S1` and `s01`, and one label of `1` and `1.0`,
/// or of `Wave` and `wave`, with a warning. Else one person would lie on both sides of a split.
void unify_spellings(Harvest& harvest);

/// The places of the clips of these subjects, in any spelling. Fails if one of them has no clip.
std::vector<std::size_t> places_of_subjects(std::span<const ClipInfo> infos,
                                            const std::vector<std::string>& subjects,
                                            const std::string& shown);

}  // namespace skelkern
