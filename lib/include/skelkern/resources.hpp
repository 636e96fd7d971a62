#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "skelkern/run_options.hpp"

// For a front end whose own work should keep to the same threads and memory as the library's.
namespace skelkern {

/// What the run asks for, or else the cores that the job is allowed; fewer under `ulimit -v`.
int thread_count(const RunOptions& run);

/// The library's one parallel loop. Calls `body(0 … count − 1)`, handing out indices in order,
/// with BLAS held to one thread. A loop inside another runs serially. If bodies throw, the one
/// with the lowest index is rethrown, so that errors do not depend on the thread count.
/// Progress is reported under `stage`, unless that is empty. Loops that run at once, for several
/// of the caller's threads, share the cores.
void parallel_for(std::size_t count, const RunOptions& run, std::string_view stage,
                  const std::function<void(std::size_t)>& body);

/// What a job may plan to use: what it was given, or two thirds of what the process may hold.
std::size_t memory_allowance(const RunOptions& run);
/// What the allowance leaves for the work, beside the program and the clips that wait in memory.
std::size_t working_memory(const RunOptions& run);
/// Throws Error, naming an allowance that would do, unless the work may have `bytes` for `purpose`.
void require_memory(std::size_t bytes, const std::string& purpose, const RunOptions& run);
/// What to tell the user of a std::bad_alloc: the limit that was met, or the setting that helps.
std::string out_of_memory_message();

/// Throws Error if `ulimit -v` or `-d` leaves too little to call the library at all.
void require_room_to_start();
/// Whether those limits leave ample room for OpenBLAS to start this many threads of its own.
bool blas_pool_fits(int threads);

/// A size for people to read, in powers of 1000: `812 B`, `59.2 MB`, `10.0 GB`.
std::string byte_size(std::size_t bytes);
/// The setting `memory`, in bytes: `8G` and `1.5gb` are in powers of 1000, and `512 MiB` of 1024.
/// Throws UsageError for anything else.
std::size_t memory_named(std::string_view text);

}  // namespace skelkern
