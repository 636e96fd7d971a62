#include "base/job_limits.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace skelkern {
namespace {

constexpr const char* own_control_groups = "/proc/self/cgroup";
constexpr const char* control_group_mount = "/sys/fs/cgroup";

// Nothing for `max`, -1 and 0, which all mean no limit.
std::optional<std::size_t> limit_in_text(std::string_view text) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || number == 0) return std::nullopt;
  return number;
}

std::optional<std::size_t> limit_in_file(const std::filesystem::path& file, int word = 1) {
  std::ifstream stream(file);
  std::string text;
  while (word-- > 0) stream >> text;
  return stream ? limit_in_text(text) : std::nullopt;
}

// OpenMP lists a count for each level of nesting, the outermost first.
std::optional<std::size_t> limit_in_variable(const char* name) {
  const char* value = std::getenv(name);
  const std::string_view text = value == nullptr ? "" : value;
  return limit_in_text(trimmed(text.substr(0, text.find(','))));
}

std::optional<std::size_t> slurm_cores() {
  const auto for_task = limit_in_variable("SLURM_CPUS_PER_TASK");
  return for_task ? for_task : limit_in_variable("SLURM_CPUS_ON_NODE");
}

// Slurm need not enforce this by a control group, and may kill a job that it finds above it.
std::size_t slurm_memory() {
  auto megabytes = limit_in_variable("SLURM_MEM_PER_NODE");
  if (const auto each = limit_in_variable("SLURM_MEM_PER_CPU"); each && !megabytes) {
    megabytes = *each * slurm_cores().value_or(1);
  }
  return megabytes ? std::min(*megabytes, SIZE_MAX / 1'000'000) * 1'000'000 : SIZE_MAX;
}

// The folders of the groups that a controller puts this process in, and of all above them.
std::vector<std::filesystem::path> control_groups(const std::filesystem::path& membership,
                                                  const std::filesystem::path& mount,
                                                  const std::string& controller) {
  std::vector<std::filesystem::path> folders;
  std::ifstream lines(membership);
  // `0::/path` in version 2, and `4:cpu,cpuacct:/path` in version 1.
  for (std::string line; std::getline(lines, line);) {
    const auto names_start = line.find(':') + 1;
    const auto path_start = line.find(":/", names_start);
    if (path_start == std::string::npos) continue;
    const std::string names = line.substr(names_start, path_start - names_start);
    const bool listed = (',' + names + ',').find(',' + controller + ',') != std::string::npos;
    if (!names.empty() && !listed) continue;
    folders.push_back(names.empty() ? mount : mount / controller);
    for (const auto& step : std::filesystem::path(line.substr(path_start + 2))) {
      folders.push_back(folders.back() / step);
    }
  }
  return folders;
}

std::size_t cores_in_quota(std::optional<std::size_t> quota, std::optional<std::size_t> period) {
  return quota && period ? (*quota - 1) / *period + 1 : SIZE_MAX;
}

}  // namespace

std::size_t control_group_memory(const std::filesystem::path& membership,
                                 const std::filesystem::path& mount) {
  std::size_t limit = SIZE_MAX;
  for (const auto& folder : control_groups(membership, mount, "memory")) {
    for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
      limit = std::min(limit, limit_in_file(folder / file).value_or(SIZE_MAX));
    }
  }
  return limit;
}

std::size_t control_group_cores(const std::filesystem::path& membership,
                                const std::filesystem::path& mount) {
  std::size_t limit = SIZE_MAX;
  for (const auto& folder : control_groups(membership, mount, "cpu")) {
    limit = std::min(
        {limit,
         cores_in_quota(limit_in_file(folder / "cpu.max"), limit_in_file(folder / "cpu.max", 2)),
         cores_in_quota(limit_in_file(folder / "cpu.cfs_quota_us"),
                        limit_in_file(folder / "cpu.cfs_period_us"))});
  }
  return limit;
}

std::size_t job_memory_limit() {
  return std::min(control_group_memory(own_control_groups, control_group_mount), slurm_memory());
}

std::size_t job_core_limit() {
  return std::min({control_group_cores(own_control_groups, control_group_mount),
                   slurm_cores().value_or(SIZE_MAX),
                   limit_in_variable("OMP_NUM_THREADS").value_or(SIZE_MAX)});
}

}  // namespace skelkern
