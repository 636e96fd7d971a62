#include "store/features/partial_features.hpp"

#include <doctest/doctest.h>

#include <numeric>

#include "store/file_kind.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace skelkern::testing {
namespace {

constexpr std::size_t row_length = 5000;

PartialFeatures three_rows(const ScratchFolder& folder, const std::string& recipe = "a") {
  Record record;
  record.put("recipe", recipe);
  return {folder / "out.h5", record, {{"features", Number::float32, {3, row_length}}}};
}

std::vector<float> rising_row() {
  std::vector<float> row(row_length);
  std::iota(row.begin(), row.end(), 1.0F);
  return row;
}

TEST_CASE("unfinished features") {
  const ScratchFolder folder;
  three_rows(folder).write(1, rising_row(), 42);
  const auto partial = folder / "out.h5.partial";

  SUBCASE("cannot be taken for a finished file") {
    CHECK_FALSE(std::filesystem::exists(folder / "out.h5"));
    CHECK(std::filesystem::exists(partial));
    CHECK_FALSE(file_kind(partial));
  }
  SUBCASE("are found by the same job") {
    const auto again = three_rows(folder);
    CHECK_FALSE(again.finished_from(0));
    CHECK(again.finished_from(1) == 42);
  }
  SUBCASE("are not offered to another job") { CHECK_FALSE(three_rows(folder, "b").resumes()); }
  SUBCASE("are not trusted if a page of a row was lost") {
    std::string bytes = read_bytes(partial);
    const std::size_t page = bytes.size() / 2 / 4096 * 4096;
    bytes.replace(page, 4096, 4096, '\0');
    folder.write("out.h5.partial", bytes);
    CHECK(three_rows(folder).resumes());
    CHECK_FALSE(three_rows(folder).finished_from(1));
  }
  SUBCASE("have one writer at a time") {
    const auto first = three_rows(folder);
    CHECK(mentions(error_of([&] { three_rows(folder); }), "another run is writing"));
    CHECK(first.finished_from(1) == 42);
    CHECK(std::filesystem::exists(partial));
  }
  SUBCASE("become the file") {
    three_rows(folder).commit();
    CHECK(file_kind(folder / "out.h5") == FileKind::features);
    CHECK_FALSE(std::filesystem::exists(partial));
  }
}

TEST_CASE("features that the disk cannot hold are refused at the start, with the figure") {
  const ScratchFolder folder;
  const TableShape huge{"features", Number::float32, {1000000, 1000000000}};
  const std::string error =
      error_of([&] { PartialFeatures(folder / "out.h5", {}, {huge}).commit(); });
  CHECK(mentions(error, "out.h5: cannot write"));
  CHECK(mentions(error, "it needs 4000.0 TB"));
  CHECK(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace skelkern::testing
