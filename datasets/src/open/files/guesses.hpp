#pragma once

#include <string>
#include <vector>

#include "layouts/body_check.hpp"
#include "open/files/harvest.hpp"
#include "open/rules.hpp"

namespace skelkern {

/// Holds what the readers guessed against the bodies of a sample of the clips. Returns the
/// built-in layout that fits in place of theirs, or nothing if theirs stands. Fails, naming the
/// option that settles it, if no reading fits or several do.
std::string check_guesses(const Harvest& harvest, const ReadingRules& rules,
                          const std::string& shown);

/// Beyond this, `BodyFit::handed` tells a body from its mirror image.
constexpr double clearly_handed = 0.1;

/// The fit of a sample of the clips, under their own layout.
std::vector<BodyFit> sampled_fits(const ClipSource& clips);

/// Every how many clips a sample takes one.
inline std::size_t sample_stride(std::size_t clips) { return 1 + clips / 256; }

}  // namespace skelkern
