#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "base/files/destination.hpp"
#include "base/files/raw_file.hpp"
#include "base/record.hpp"
#include "store/file_image.hpp"

namespace skelkern {

/// A feature file in the making, kept as `FILE.partial` so that it outlives a killed process.
///
/// It is the finished file, with a mark in place of HDF5's signature, followed by a receipt for
/// each row. A receipt hashes the file's head, the row's input and the row as written, so a row is
/// trusted only if it was made for this very job and reached the disk. That needs no fsync and no
/// order of writes. A file of that name without the mark is someone else's, and is left alone.
class PartialFeatures {
 public:
  /// The last of `tables` holds the rows. Takes over what an earlier run left, and fails at once
  /// if the whole file cannot be written.
  PartialFeatures(const std::filesystem::path& destination, const Record& record,
                  const std::vector<TableShape>& tables);

  /// For writing the other tables, which every run does afresh.
  const RawFile& file() const { return file_; }
  const FileImage& image() const { return image_; }

  /// Whether an earlier run of this job left any rows.
  bool resumes() const;
  /// The digest of the input from which an earlier run made this row, if the row is intact.
  std::optional<std::uint64_t> finished_from(std::size_t row) const;
  /// May be called from several threads, for different rows.
  void write(std::size_t row, std::span<const float> values, std::uint64_t input) const;

  /// Gives the file its final name. If neither this nor discard() is called, the work stays.
  void commit() const;
  void discard() const;

 private:
  struct Receipt {
    std::uint64_t input = 0;
    std::uint64_t seal = 0;  // 0 for a row not yet written
  };

  void start();
  std::uint64_t seal(std::size_t row, std::uint64_t input, std::uint64_t checksum) const;
  std::size_t row_offset(std::size_t row) const;

  Destination destination_;
  std::filesystem::path path_;
  std::size_t columns_;
  FileImage image_;
  std::uint64_t job_;
  std::vector<Receipt> earlier_;
  RawFile file_;
};

}  // namespace skelkern
