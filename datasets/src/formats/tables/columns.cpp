#include "formats/tables/columns.hpp"

#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/cells.hpp"
#include "codecs/text/words.hpp"
#include "reading/format.hpp"

namespace skelkern {
namespace {

// A spreadsheet's `#DIV/0!` or `#N/A` stands where a number would. It starts no comment.
bool is_formula_error(std::string_view cell) {
  return cell.starts_with('#') && cell.size() > 2 && cell[1] >= 'A' && cell[1] <= 'Z' &&
         (cell.ends_with('!') || cell.ends_with('?') || is_one_of(cell, "#N/A #NV #N/D"));
}

bool is_comment(std::string_view row) {
  row = trimmed(row);
  return row.starts_with('#') && !is_formula_error(row.substr(0, row.find(separator_of(row))));
}

bool mostly_numbers(std::string_view row, char separator, std::size_t at_least = 4) {
  Cells cells;
  cells.split(row, separator);
  std::size_t numbers = 0;
  std::size_t words = 0;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (!cells[column].empty())
      ++(cells.number(column) || is_formula_error(cells[column]) ? numbers : words);
  }
  return numbers >= at_least && numbers >= 2 * words;
}

// As pandas heads the columns of an array: 0, 1, 2, …
bool counts_columns(const std::vector<std::string>& cells) {
  std::vector<double> numbers;
  for (const auto& cell : cells) {
    if (const auto number = number_in(cell)) numbers.push_back(*number);
  }
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] != numbers[0] + static_cast<double>(i)) return false;
  }
  return numbers.size() >= 4 && (numbers[0] == 0 || numbers[0] == 1);
}

// The row before the numbers is their header if it has as many cells, and a title if not.
std::optional<TableColumns> unnamed_columns(PreviewRows rows, std::size_t first, char separator,
                                            const TableContext& context) {
  auto headings = cell_texts(rows[first], separator, context);
  // A row of the same width with only its time or number is a frame in which nobody was seen.
  const auto separators = [&](std::size_t row) { return std::ranges::count(rows[row], separator); };
  while (first > 0 && separators(first - 1) == separators(first) && !is_comment(rows[first - 1]) &&
         mostly_numbers(rows[first - 1], separator, 1) && !counts_columns(headings)) {
    --first;
  }
  if (counts_columns(headings)) {
    if (++first == rows.size()) return std::nullopt;
  } else if (auto above = first == 0 ? std::vector<std::string>()
                                     : cell_texts(rows[first - 1], separator, context);
             above.size() + 1 >= headings.size() && above.size() >= 4) {
    headings = std::move(above);
  } else {
    std::size_t widest = 0;
    for (const auto row : rows.subspan(first))
      widest = std::max(widest, cell_texts(row, separator, context).size());
    headings.assign(widest, "");
  }
  TableColumns columns = headed("headerless", separator, std::move(headings), first, context);
  place_unnamed_joints(columns, rows.subspan(first), context);
  return columns;
}

// `x,y,z,x,y,z,…` counts the joints by repeating itself; pandas saves it as `x,y,z,x.1,y.1,…`.
std::vector<std::string> with_repeats_numbered(std::vector<std::string> headings) {
  const auto count = [&](std::string_view name) {
    return std::ranges::count_if(
        headings, [&](const std::string& heading) { return has_shape(heading, name); });
  };
  // With a w, some of them are quaternions.
  if (count("x") + count("x.1") < 2 || count("w") > 0) return headings;
  std::map<std::string, int> seen;
  for (auto& heading : headings) {
    const auto value = joint_value_in(heading);
    if (value && value->joint.empty()) heading += fmt::format(".{}", seen[heading]++);
  }
  return headings;
}

bool has_own_header(const std::vector<std::string>& headings) {
  return headings.size() > 4 &&
         letters_of(joined(std::span(headings).first(4))) == "cliplabelsubjectframe";
}

}  // namespace

std::vector<std::string> cell_texts(std::string_view row, char separator,
                                    const TableContext& context) {
  Cells cells;
  cells.split(row, separator);
  if (cells.size() > limits::columns) {
    fail("{}: over {} columns; the limit is {} joints", context.shown, limits::columns,
         limits::joints);
  }
  std::vector<std::string> texts;
  for (std::size_t column = 0; column < cells.filled(); ++column)
    texts.emplace_back(cells.text(column));
  return texts;
}

TableColumns headed(std::string_view form, char separator, std::vector<std::string> headings,
                    std::size_t header_rows, const TableContext& context) {
  TableColumns columns{.form = form,
                       .separator = separator,
                       .headings = std::move(headings),
                       .header_rows = header_rows};
  columns.roles = ColumnRoles(columns.headings, context.options.columns);
  return columns;
}

std::string TableColumns::title(int column) const {
  return headings[column].empty() ? fmt::format("column {}", column + 1) : headings[column];
}

Space TableColumns::full_space() const {
  // Our own form is written y up and in metres, whichever tracker its joints came from.
  Space full = own_form ? Space{.up = map.space.up, .usual_up = "y"} : map.space;
  if (full.up.empty()) full.up = space.up;
  if (!space.usual_up.empty() && !own_form) full.usual_up = space.usual_up;
  if (space.metres > 0) full.metres = space.metres;
  full.finished = own_form;
  full.confidences = space.confidences;
  // We write them after all the coordinates, and people who borrow our header beside each joint's.
  if (own_form && points.size() > 1 &&
      points.front().columns.confidence > points.back().columns.axes[1])
    full.confidences = Confidences::applied;
  full.guessed = space.guessed;
  full.guessed.layout = map.space.guessed.layout && !own_form;
  return full;
}

bool TableColumns::has_confidences() const {
  return std::ranges::any_of(points,
                             [](const Point& point) { return point.columns.confidence >= 0; });
}

std::size_t TableColumns::pose_width() const {
  return map.layout->joints.size() * (axes + (has_confidences() ? 1 : 0)) +
         map.layout->scores.size();
}

void TableColumns::unpack(std::span<const float> values, Clip& clip, int person, int frame) const {
  const std::size_t joints = map.layout->joints.size();
  const std::size_t score_count = map.layout->scores.size();
  std::copy_n(values.begin(), joints * axes, clip.point(person, frame, 0).data());
  if (values.size() > joints * axes + score_count)
    std::ranges::copy(values.subspan(joints * axes, joints), &clip.confidence(person, frame, 0));
  std::ranges::copy(values.last(score_count), clip.scores.data() + frame * score_count);
}

std::optional<TableColumns> find_columns(std::span<const std::string_view> rows,
                                         const TableContext& context) {
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const auto row = is_comment(rows[index]) ? trimmed(rows[index]).substr(1) : rows[index];
    const char separator = separator_of(row);
    if (row.size() == rows[index].size() && mostly_numbers(row, separator)) {
      return unnamed_columns(rows, index, separator, context);
    }
    auto headings = cell_texts(row, separator, context);
    if (is_row_of_motive_types(headings)) return motive_columns(rows, index, separator, context);
    if (auto columns = stacked_columns(rows, index, separator, context)) return columns;
    if (index == 0) headings = with_repeats_numbered(std::move(headings));
    TableColumns columns = headed("wide", separator, std::move(headings), index + 1, context);
    columns.own_form = has_own_header(columns.headings);
    if (const auto found = std::ranges::find(columns.headings, "cut_from");
        columns.own_form && found != columns.headings.end())
      columns.cut_from = static_cast<int>(found - columns.headings.begin());
    if (place_named_joints(columns, context)) return columns;
  }
  return std::nullopt;
}

}  // namespace skelkern
