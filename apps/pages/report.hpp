#pragma once

#include <filesystem>

#include "results/trial.hpp"

namespace skelkern::pages {

/// Fills in the trial's evaluation, and writes its report unless `page` is empty.
void run_trial(cli::Trial& trial, const ClipSource& clips, const Recipe& recipe,
               const std::filesystem::path& page, const RunOptions& run);

}  // namespace skelkern::pages
