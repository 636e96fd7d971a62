#pragma once

#include <cstddef>
#include <filesystem>

// What a container or a batch system allows this process. Each is SIZE_MAX if there is no limit.

namespace skelkern {

/// In bytes, from the control groups and Slurm's variables.
std::size_t job_memory_limit();
/// In cores, from the control groups, Slurm's variables and OMP_NUM_THREADS.
std::size_t job_core_limit();

/// The tightest limit on the control groups that `membership` (as /proc/self/cgroup) names under
/// `mount`, and on those above them. A part of a core counts as one.
std::size_t control_group_memory(const std::filesystem::path& membership,
                                 const std::filesystem::path& mount);
std::size_t control_group_cores(const std::filesystem::path& membership,
                                const std::filesystem::path& mount);

}  // namespace skelkern
