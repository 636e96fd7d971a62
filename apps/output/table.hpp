#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "output/text.hpp"

namespace skelkern::cli {

/// Text in aligned columns.
class Table {
 public:
  using Row = std::vector<std::string>;

  /// `alignment` has an `l` or an `r` for each column. With no headings there is no heading row.
  explicit Table(std::string alignment, Row headings = {});
  void add(Row cells);
  void print(std::string_view indent = "") const;

 private:
  std::string alignment_;
  std::vector<Row> rows_;
};

}  // namespace skelkern::cli
