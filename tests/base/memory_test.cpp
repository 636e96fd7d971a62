#include "base/memory.hpp"

#include <doctest/doctest.h>

#include <cstdint>

#include "support/files.hpp"

namespace skelkern::testing {
namespace {

TEST_CASE("the tightest control group above a process sets its limit") {
  const ScratchFolder folder;
  const auto limit = [&](std::string_view membership) {
    return control_group_limit(folder.write("cgroup", membership), folder / "mount");
  };
  folder.write("mount/jobs/memory.max", "5000\n");
  folder.write("mount/jobs/mine/memory.max", "max\n");
  folder.write("mount/memory/old/memory.limit_in_bytes", "7000\n");
  CHECK(limit("0::/jobs/mine\n") == 5000);
  CHECK(limit("3:cpu:/jobs\n7:memory:/old\n") == 7000);
  CHECK(limit("0::/\n") == SIZE_MAX);
}

TEST_CASE("a job may use what it is given, or a share of the machine") {
  CHECK(memory_allowance({.memory = 123}) == 123);
  CHECK(memory_allowance({}) > memory_ceiling() / 2);
  CHECK(memory_allowance({}) < memory_ceiling());
}

}  // namespace
}  // namespace skelkern::testing
