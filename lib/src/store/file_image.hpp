#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files/raw_file.hpp"
#include "base/record.hpp"
#include "store/file_kind.hpp"

namespace skelkern {

enum class Number { float32, float64, int64 };

/// A dataset that may be larger than memory.
struct TableShape {
  std::string name{};
  Number type = Number::float32;
  std::vector<std::size_t> shape{};
};

/// An HDF5 file, laid out in memory. The caller writes `head`, and then each table's values,
/// row-major, from any thread. HDF5 itself never writes to disk: it would serialise the threads,
/// and after one failed write it crashes when the process exits.
struct FileImage {
  std::string head{};                        ///< The start of the file: all but the tables.
  std::vector<std::size_t> table_offsets{};  ///< In bytes, from the start of the file.
  std::size_t checksums_offset = 0;          ///< Where HDF5 takes the file to end.
  std::uint64_t record_checksum = 0;
  std::size_t size = 0;  ///< Of the whole file.
};

/// The same arguments give the same bytes. A file with tables has room for the checksums of
/// `clips`. One of no kind is as another program's.
FileImage lay_out(std::optional<FileKind> kind, const Record& record,
                  const std::vector<TableShape>& tables = {}, std::size_t clips = 0);

/// With it goes the record's checksum. `mark` stands in for the first bytes.
void write_head(const FileImage& image, const RawFile& file, std::string_view mark = {});

/// Writes the head, has `fill_tables` do the rest, and only then gives the file its name.
void write_whole(const FileImage& image, const std::filesystem::path& file,
                 const std::function<void(const RawFile&)>& fill_tables = {});

}  // namespace skelkern
