#pragma once

#include <cstddef>
#include <filesystem>

#include "skelkern/run_options.hpp"

namespace skelkern {

/// The most that this process may hold: the machine's memory, or less under a control group (a
/// container, a Slurm job) or `ulimit`. What is free at the moment plays no part, so that the same
/// command makes the same plan each time.
std::size_t memory_ceiling();

/// What a job may plan to use: what it was given, or two thirds of the ceiling.
std::size_t memory_allowance(const RunOptions& run);

/// The tightest limit on the control groups that `membership` (as /proc/self/cgroup) names under
/// `mount`, and on those above them; SIZE_MAX if there is none.
std::size_t control_group_limit(const std::filesystem::path& membership,
                                const std::filesystem::path& mount);

}  // namespace skelkern
