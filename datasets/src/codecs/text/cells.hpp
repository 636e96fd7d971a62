#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace skelkern {

class Lines;

/// Text as one cell of a CSV file: quoted if need be, and behind a `'` if a spreadsheet would
/// take it for a formula.
std::string csv_cell(std::string_view text);

/// A label or subject, or nothing for `NaN` or `NA`. `None` and `null` are real classes.
std::string_view unless_missing(std::string_view text);

/// The separator that a line seems to use: tab, `;`, `,`, `|`, or else a blank.
char separator_of(std::string_view line);

constexpr std::size_t most_lines_in_row = 100;

/// Whether a quote is open at the end of a line, given whether one was `open` at its start.
bool ends_within_quotes(std::string_view row, bool open);

/// Moves to the next row of a table. A row spans lines while a quote is open.
std::optional<std::string_view> next_row(Lines& lines);

/// The cells of one row, without quotes or surrounding blanks. It is reused from row to row.
class Cells {
 public:
  /// The row must stay alive while its cells are used.
  void split(std::string_view row, char separator);

  std::size_t size() const { return cells_.size(); }
  /// Empty beyond the end of the row.
  std::string_view operator[](std::size_t column) const {
    return column < cells_.size() ? cells_[column] : std::string_view();
  }
  /// Without the guard of csv_cell.
  std::string_view text(std::size_t column) const;
  /// With a point or a comma for the decimal mark. NaN for an empty cell or one like `NA`.
  std::optional<double> number(std::size_t column) const;
  /// The number of cells up to the last that is not empty.
  std::size_t filled() const;

 private:
  std::string_view take_quoted(std::string_view& row);

  std::vector<std::string_view> cells_;
  std::string unquoted_;
};

}  // namespace skelkern
