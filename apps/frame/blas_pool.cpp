#include "frame/process.hpp"

#include <sched.h>

#include <string_view>

#include "skelkern/resources.hpp"

namespace skelkern::cli {

#if defined(__linux__) && defined(__GLIBC__)

namespace {

cpu_set_t allowed_cores;
bool cores_hidden = false;

// OpenMP would pin every thread to the one core that it saw.
bool pins_threads(char** environment) {
  for (; *environment != nullptr; ++environment) {
    const std::string_view entry = *environment;
    if (entry.starts_with("OMP_PROC_BIND=") || entry.starts_with("OMP_PLACES=") ||
        entry.starts_with("GOMP_CPU_AFFINITY=")) {
      return true;
    }
  }
  return false;
}

// Setting OPENBLAS_NUM_THREADS here would not last: libc has yet to adopt the environment.
void hide_cores(int /*argc*/, char** /*argv*/, char** environment) {
  const int current = sched_getcpu();
  if (current < 0 || sched_getaffinity(0, sizeof allowed_cores, &allowed_cores) != 0) return;
  // Each thread of OpenBLAS's pool maps a buffer as it starts, and spins if it cannot.
  if (pins_threads(environment) && blas_pool_fits(CPU_COUNT(&allowed_cores))) return;
  cpu_set_t one{};
  CPU_SET(current, &one);
  cores_hidden = sched_setaffinity(0, sizeof one, &one) == 0;
}

[[gnu::used, gnu::section(".preinit_array")]] const auto before_libraries = hide_cores;

}  // namespace

void reveal_cores() {
  if (cores_hidden) sched_setaffinity(0, sizeof allowed_cores, &allowed_cores);
}

#else

void reveal_cores() {}

#endif

}  // namespace skelkern::cli
