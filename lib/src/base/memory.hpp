#pragma once

#include <cstddef>
#include <string>

#include "skelkern/resources.hpp"

namespace skelkern {

/// The most that this process may hold: the machine's memory, or less in a container, in a Slurm
/// job or under `ulimit`. What is free at the moment plays no part, so that the same command makes
/// the same plan each time.
std::size_t memory_ceiling();

/// Throws Error: `purpose` needs `bytes` of working memory. It names an allowance that would do.
[[noreturn]] void refuse_memory(std::size_t bytes, const std::string& purpose,
                                const RunOptions& run);

/// `run`, with at most `most` threads, and at least one.
RunOptions with_threads_up_to(std::size_t most, const RunOptions& run);
/// `run`, with no more threads than fit beside `held` bytes. Refuses if not even one does.
RunOptions threads_that_fit(std::size_t held, std::size_t per_thread, const std::string& purpose,
                            const RunOptions& run);

}  // namespace skelkern
