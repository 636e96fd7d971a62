#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/lines/frame_row.hpp"
#include "formats/tables/row_reader.hpp"

namespace skelkern {

/// A table read line by line, as from a pipe: the header, if it has one, then a row a line.
class TableRows {
 public:
  explicit TableRows(TableContext context) : context_(std::move(context)) {}
  TableRows(const TableRows&) = delete;
  TableRows& operator=(const TableRows&) = delete;
  ~TableRows() = default;

  /// Nothing for a blank, title or header line, or until a quote is closed. Throws Error, naming
  /// the line; if ready(), the table can go on with the next line.
  std::optional<FrameRow> feed(std::string_view line, std::size_t number);
  /// Whether the columns and the encoding have been understood.
  bool ready() const { return row_.has_value() && !undecodable_; }
  const TableColumns& columns() const { return columns_; }

 private:
  std::string where() const;
  bool completes_row(std::string_view line);
  bool find_header(std::string_view line);
  FrameRow frame_row(const RowReader& row) const;

  TableContext context_;
  std::vector<std::string> preamble_;
  TableColumns columns_;
  std::optional<RowReader> row_;
  std::string open_row_;
  std::size_t open_lines_ = 0;
  bool undecodable_ = false;
  std::size_t line_ = 0;
};

}  // namespace skelkern
