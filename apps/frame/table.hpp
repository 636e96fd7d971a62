#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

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

/// 0.9234 gives `92.3%`.
std::string percent(double share);
/// 26565 gives `26,565`.
std::string with_commas(std::size_t number);
/// `1 clip`, `2 clips`, `3 classes`.
std::string counted(std::size_t number, std::string_view noun);

}  // namespace skelkern::cli
