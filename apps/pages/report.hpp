#pragma once

#include <string>

#include "results/trial.hpp"

namespace skelkern::pages {

/// Fills in the trial's evaluation, and returns its report if that is asked for.
std::string run_trial(cli::Trial& trial, const ClipSource& clips, const Recipe& recipe,
                      bool with_report, const RunOptions& run);

}  // namespace skelkern::pages
