#pragma once

#include <span>
#include <string>
#include <vector>

#include "skeleton/copies/copies.hpp"
#include "skelkern/run_options.hpp"
#include "skelkern/splits.hpp"

namespace skelkern {

/// The splits, less what would make a figure false: test clips that are copies of training clips,
/// and whole splits that test no class that they train on. Warns of both. Throws Error, with the
/// cause, if no split is left.
std::vector<Split> fair_splits(std::vector<Split> splits, std::span<const ClipInfo> infos,
                               const Copies& copies, bool numeric, const RunOptions& run);

/// Why a class cannot be both trained on and tested, and what would settle it.
std::string lone_class_advice(std::span<const ClipInfo> infos);

}  // namespace skelkern
