#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/files/raw_file.hpp"

namespace skelkern {

/// Rows at 8 bits a value, with a scale for each run of 128 values. The rounding is noise of about
/// 1% of a value, which averages out of a dot product. A row's code depends on that row alone.
class NarrowRows {
 public:
  enum class Place { memory, disk };
  static constexpr std::size_t run_length = 128;

  /// `columns` is a multiple of run_length. On disk the rows lie in a file with no name, in TMPDIR
  /// or /var/tmp; throws Error, with the figure, if there is no room for it.
  NarrowRows(std::size_t rows, std::size_t columns, Place place);
  static std::size_t bytes_for(std::size_t columns);

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }

  /// May be called from several threads, for different rows.
  void put(std::size_t row, std::span<const float> values);
  /// Whole runs of a row, from column `first`.
  void get(std::size_t row, std::size_t first, std::span<float> values) const;
  /// Has the disk fetch whole rows that are about to be read piece by piece.
  void prefetch(std::span<const std::size_t> rows) const;

 private:
  std::size_t rows_;
  std::size_t columns_;
  std::vector<std::vector<std::int8_t>> codes_;
  std::unique_ptr<RawFile> file_;
};

}  // namespace skelkern
