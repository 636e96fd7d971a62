#include "base/memory.hpp"

#include <doctest/doctest.h>

#include <cstdint>

#include "base/job_limits.hpp"
#include "support/files.hpp"

namespace skelkern::testing {
namespace {

TEST_CASE("the tightest control group above a process sets its limit") {
  const ScratchFolder folder;
  const auto limit = [&](std::string_view membership) {
    return control_group_memory(folder.write("cgroup", membership), folder / "mount");
  };
  folder.write("mount/jobs/memory.max", "5000\n");
  folder.write("mount/jobs/mine/memory.max", "max\n");
  folder.write("mount/memory/old/memory.limit_in_bytes", "7000\n");
  CHECK(limit("0::/jobs/mine\n") == 5000);
  CHECK(limit("3:cpu:/jobs\n7:memory:/old\n") == 7000);
  CHECK(limit("0::/\n") == SIZE_MAX);
}

TEST_CASE("a control group's quota of time counts as whole cores") {
  const ScratchFolder folder;
  const auto cores = [&](std::string_view membership) {
    return control_group_cores(folder.write("cgroup", membership), folder / "mount");
  };
  folder.write("mount/two/cpu.max", "200000 100000\n");
  folder.write("mount/two/free/cpu.max", "max 100000\n");
  folder.write("mount/two/half/cpu.max", "50000 100000\n");
  folder.write("mount/free/cpu.max", "max 100000\n");
  folder.write("mount/cpu/cpu.cfs_quota_us", "-1\n");
  folder.write("mount/cpu/cpu.cfs_period_us", "100000\n");
  folder.write("mount/cpu/old/cpu.cfs_quota_us", "250000\n");
  folder.write("mount/cpu/old/cpu.cfs_period_us", "100000\n");
  CHECK(cores("0::/two/free\n") == 2);
  CHECK(cores("0::/two/half\n") == 1);
  CHECK(cores("0::/free\n") == SIZE_MAX);
  CHECK(cores("4:cpu,cpuacct:/old\n") == 3);
  CHECK(cores("5:cpuset:/old\n4:cpu,cpuacct:/\n") == SIZE_MAX);
}

TEST_CASE("a job may use what it is given, or a share of the machine") {
  CHECK(memory_allowance({.memory = 123}) == 123);
  CHECK(memory_allowance({}) > memory_ceiling() / 2);
  CHECK(memory_allowance({}) < memory_ceiling());
}

}  // namespace
}  // namespace skelkern::testing
