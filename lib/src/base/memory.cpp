#include "base/memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>

namespace skelkern {
namespace {

std::size_t limit_in(const std::filesystem::path& file) {
  std::size_t bytes = 0;
  return std::ifstream(file) >> bytes ? bytes : SIZE_MAX;  // the file may be absent, or say `max`
}

}  // namespace

std::size_t control_group_limit(const std::filesystem::path& membership,
                                const std::filesystem::path& mount) {
  std::size_t limit = SIZE_MAX;
  std::ifstream lines(membership);
  // `0::/path` in version 2, and `7:memory:/path` in version 1.
  for (std::string line; std::getline(lines, line);) {
    const bool unified = line.starts_with("0::");
    const auto path_start = line.find(":/");
    if (path_start == std::string::npos) continue;
    if (!unified && line.find("memory") > path_start) continue;
    const char* file = unified ? "memory.max" : "memory.limit_in_bytes";
    auto folder = unified ? mount : mount / "memory";
    limit = std::min(limit, limit_in(folder / file));
    for (const auto& step : std::filesystem::path(line.substr(path_start + 2))) {
      folder /= step;
      limit = std::min(limit, limit_in(folder / file));
    }
  }
  return limit;
}

std::size_t memory_ceiling() {
  std::size_t ceiling = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) ceiling = std::min<std::size_t>(ceiling, limit.rlim_cur);
  }
  return std::min(ceiling, control_group_limit("/proc/self/cgroup", "/sys/fs/cgroup"));
}

std::size_t memory_allowance(const RunOptions& run) {
  return run.memory > 0 ? run.memory : memory_ceiling() / 3 * 2;
}

}  // namespace skelkern
