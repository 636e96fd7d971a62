#pragma once

#include <string>

#include "results/event_scores.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern::pages {

/// Truth against what was found, the scores under it, and the skeleton. Recordings that come in
/// several splits are drawn for the first.
std::string timeline_page(const std::string& title, const ClipSource& takes,
                          std::span<const Segmentation> found, const cli::EventTrial& trial,
                          const RunOptions& run);

}  // namespace skelkern::pages
