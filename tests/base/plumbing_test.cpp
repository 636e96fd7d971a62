#include <doctest/doctest.h>

#include <algorithm>

#include "base/fail.hpp"
#include "base/files/pending_file.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "skelkern/output.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace skelkern::testing {

TEST_CASE("the parallel loop visits each index once, and rethrows the first failure") {
  std::vector<int> visits(100);
  std::size_t reported = 0;
  const RunOptions run{.threads = 3,
                       .on_progress = [&](auto, std::size_t done, auto) { reported = done; }};
  parallel_for(visits.size(), run, "visiting", [&](std::size_t i) { ++visits[i]; });
  CHECK(std::count(visits.begin(), visits.end(), 1) == 100);
  CHECK(reported == 100);

  const auto fail_from_40 = [](std::size_t i) {
    if (i >= 40) fail("at {}", i);
  };
  CHECK(error_of([&] { parallel_for(100, run, {}, fail_from_40); }) == "at 40");
}

TEST_CASE("numbers within names sort by value") {
  CHECK(distinct({"s10", "s2", "s02", "s2", "a", "s2b"}) ==
        std::vector<std::string>{"a", "s02", "s2", "s2b", "s10"});
}

TEST_CASE("a pending file appears only when committed") {
  const ScratchFolder folder;
  const auto file = folder.write("out", "old");
  PendingFile(file).append("abandoned");
  CHECK(read_bytes(file) == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);

  PendingFile pending(file);
  pending.append("new");
  pending.commit();
  CHECK(read_bytes(file) == "new");
}

TEST_CASE("a front end can try an output, and then write it") {
  const ScratchFolder folder;
  check_writable(folder / "out");
  CHECK(std::filesystem::is_empty(folder.path()));
  write_file(folder / "out", "page");
  CHECK(read_bytes(folder / "out") == "page");
  CHECK(mentions(error_of([&] { check_writable(folder / "no/out"); }), "cannot write"));
}

}  // namespace skelkern::testing
