#pragma once

#include <span>

#include "skeleton/copies/copies.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern {

/// Finds, from their coordinates alone, which of the chosen clips are one performance: those that
/// are the same but for rounding or light smoothing, and those that share a run of frames. Each
/// clip is read once, and again only if another is nearly in the same place.
Copies find_copies(const ClipSource& clips, std::span<const std::size_t> chosen,
                   const RunOptions& run);

}  // namespace skelkern
