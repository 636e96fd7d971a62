#include "output/table.hpp"

#include <algorithm>

#include "output/console.hpp"

namespace skelkern::cli {
namespace {

// The columns that a text takes on a terminal. fmt knows which characters are wide, and tells by
// how much it pads.
std::size_t display_width(std::string_view text) {
  const std::size_t ample = 2 * text.size() + 1;
  return ample - (fmt::formatted_size("{:{}}", text, ample) - text.size());
}

}  // namespace

Table::Table(std::string alignment, Row headings) : alignment_(std::move(alignment)) {
  if (!headings.empty()) add(std::move(headings));
}

void Table::add(Row cells) {
  cells.resize(alignment_.size());
  for (std::string& cell : cells) {
    std::replace(cell.begin(), cell.end(), '\n', ' ');
    cell = printable(cell);
  }
  rows_.push_back(std::move(cells));
}

void Table::print(std::string_view indent) const {
  std::vector<std::size_t> widths(alignment_.size());
  for (const Row& row : rows_) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(row[i]));
    }
  }
  std::string text;
  for (const Row& row : rows_) {
    std::string line(indent);
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string padding(widths[i] - display_width(row[i]), ' ');
      line += alignment_[i] == 'r' ? padding + row[i] : row[i] + padding;
      line += "  ";
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  write_output(text);
}

}  // namespace skelkern::cli
