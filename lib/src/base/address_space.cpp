#include "base/address_space.hpp"

#include <omp.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <climits>
#include <cstdint>
#include <mutex>
#include <vector>

#include "base/fail.hpp"
#include "skelkern/resources.hpp"

// OpenBLAS's pool of buffers. One that is freed stays mapped, and serves the next call.
extern "C" void* blas_memory_alloc(int position);
extern "C" void blas_memory_free(void* buffer);

namespace skelkern {
namespace {

constexpr std::size_t mapped_program_bytes = 100'000'000;  // with its libraries
// A buffer, a stack, and the arena that malloc reserves.
constexpr std::size_t mapped_thread_bytes = blas_buffer_bytes + (std::size_t{8 + 64} << 20);
constexpr int blas_pool_size = 50;  // the least that any build has
// HDF5 crashes if one of its first allocations fails.
constexpr std::size_t library_headroom = std::size_t{8} << 20;

void require_address_space(std::size_t bytes) {
  if (address_space_limit() == SIZE_MAX) return;
  constexpr std::size_t small_job = 64'000'000;
  void* room = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (room == MAP_FAILED) fail("out of memory: {}", address_space_shortfall(small_job));
  munmap(room, bytes);
}

}  // namespace

std::size_t address_space_limit() {
  std::size_t least = SIZE_MAX;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) least = std::min<std::size_t>(least, limit.rlim_cur);
  }
  return least;
}

int threads_within_address_space() {
  const std::size_t limit = address_space_limit();
  if (limit == SIZE_MAX) return INT_MAX;
  const std::size_t third = (limit - std::min(limit, blas_buffer_bytes)) / 3;
  const std::size_t more = (third - std::min(third, mapped_program_bytes)) / mapped_thread_bytes;
  return static_cast<int>(
      std::min<std::size_t>(1 + more, std::min(omp_get_num_procs(), blas_pool_size)));
}

void require_room_to_start() { require_address_space(library_headroom); }

bool blas_pool_fits(int threads) { return threads * blas_buffer_bytes < address_space_limit() / 8; }

void claim_blas_buffers() {
  if (address_space_limit() == SIZE_MAX) return;
  static std::mutex mutex;
  static int claimed = 0;
  const std::lock_guard lock(mutex);
  const int wanted = threads_within_address_space();
  if (wanted <= claimed) return;
  require_address_space((wanted - claimed) * blas_buffer_bytes + library_headroom);
  std::vector<void*> buffers(wanted);
  for (void*& buffer : buffers) buffer = blas_memory_alloc(0);
  for (void* buffer : buffers) blas_memory_free(buffer);
  claimed = wanted;
}

std::string address_space_shortfall(std::size_t memory) {
  // A job may use two thirds of what one buffer leaves.
  const std::size_t needed =
      blas_buffer_bytes + memory + std::max(memory / 2, mapped_program_bytes);
  return fmt::format(
      "the address space is limited to {} (ulimit -v or -d), and the job needs {} or more, which "
      "includes 128 MiB for each thread that calls BLAS",
      byte_size(address_space_limit()), byte_size(needed));
}

}  // namespace skelkern
