#include "formats/tables/row_reader.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/clock.hpp"
#include "codecs/text/words.hpp"
#include "formats/tables/hand_slots.hpp"

namespace skelkern {
namespace {

constexpr double not_given = std::numeric_limits<double>::quiet_NaN();

bool is_thousands_group(std::string_view cell) {
  if (cell.starts_with('-')) cell.remove_prefix(1);
  const auto mark = cell.find_first_not_of("0123456789");
  return mark >= 1 && mark <= 3 && cell[0] != '0' && has_shape(cell.substr(mark + 1), "###");
}

}  // namespace

std::optional<double> confidence_level(std::string_view cell) {
  const auto word = letters_of(cell.substr(cell.find_last_of("_.") + 1));
  if (word == "low") return 1;
  if (word == "medium") return 2;
  if (word == "high") return 3;
  return std::nullopt;
}

RowReader::RowReader(const TableColumns& columns)
    : columns_(columns),
      frame_column_(columns.roles.find(Role::frame)),
      time_column_(columns.roles.find(Role::time)),
      graded_(columns.graded) {}

bool RowReader::ends_before_joints() const {
  const auto size = static_cast<int>(cells_.size());
  if (columns_.own_form || columns_.points.empty() ||
      columns_.points.front().columns.axes[0] != size ||
      (std::isnan(cells_.number(frame_column_).value_or(not_given)) && std::isnan(time()))) {
    return false;
  }
  for (std::size_t column = cells_.size(); column < columns_.headings.size(); ++column) {
    if (columns_.roles[column].role > Role::skip) return false;
  }
  return true;
}

bool RowReader::take(std::string_view row, bool whole) {
  cells_.split(row, columns_.separator);
  const auto& headings = columns_.headings;
  if (cells_.size() < headings.size() && !(whole && ends_before_joints())) {
    fail("{} cells; expected {}. The row may be cut off", cells_.size(), headings.size());
  }
  if (cells_.filled() > headings.size()) {
    fail("{} cells; expected {}{}", cells_.filled(), headings.size(),
         columns_.separator == ','
             ? ". A decimal comma, or a comma in a label, needs quotes around its cell"
             : "");
  }
  for (std::size_t column = 0; column < headings.size(); ++column) {
    if (cells_.text(column) == headings[column]) continue;
    check_twins();
    return true;
  }
  return false;
}

void RowReader::check_twins() const {
  for (const auto& [first, second] : columns_.twins) {
    if (cells_[first] == cells_[second] ||
        (cells_.number(first) && cells_.number(first) == cells_.number(second)))
      continue;
    fail(
        "the header gives {} twice, and the values differ; ‹columns=skip={}› leaves the second out",
        columns_.title(second), second + 1);
  }
}

double RowReader::frame() const {
  if (frame_column_ < 0) return not_given;
  auto cell = cells_[frame_column_];
  auto number = cells_.number(frame_column_);
  if (!number) {  // an image's name, such as `img0042.png`
    cell = cell.substr(0, cell.rfind('.'));
    const auto digits = cell.substr(cell.find_last_not_of("0123456789") + 1);
    if (digits.size() < cell.size()) number = number_in(digits);
  }
  if (!number || *number != std::floor(*number) || std::abs(*number) > 1e15) {
    fail("{} is {}; expected a whole number, or ‹columns› to name the frames' column",
         columns_.title(frame_column_), excerpt(cells_[frame_column_]));
  }
  return *number;
}

double RowReader::time() const {
  if (time_column_ < 0) return not_given;
  if (const auto number = cells_.number(time_column_)) {
    return std::abs(*number) < limits::number ? *number : not_given;
  }
  return clock_seconds(cells_[time_column_]).value_or(not_given);
}

bool RowReader::time_is_clock() const {
  return cells_[time_column_].find(':') != std::string_view::npos;
}

// Among numbers such as 2.5, a `1,250` has a thousands separator and is not 1.25.
void RowReader::check_decimal_mark(int column) const {
  const auto cell = cells_[column];
  const auto mark =
      std::find_if(cell.begin(), cell.end(), [](char c) { return c == '.' || c == ','; });
  if (mark == cell.end()) {
    const double size = marks_may_group_ ? std::abs(cells_.number(column).value_or(0)) : 0;
    if (size >= 100 && size <= limits::coordinate) has_hundreds_ = true;
    return;
  }
  if (decimal_mark_ == 0) {
    decimal_mark_ = *mark;
    first_marked_ = cell;
  }
  marks_may_group_ = marks_may_group_ && is_thousands_group(cell);
  only_depths_marked_ = only_depths_marked_ && marks_may_group_ &&
                        std::ranges::none_of(columns_.points, [&](const auto& point) {
                          return point.columns.axes[0] == column || point.columns.axes[1] == column;
                        });
  if (*mark == decimal_mark_) return;
  fail(
      "{} is {}, but earlier numbers have \"{}\" as their decimal mark; save the table with one "
      "mark and no thousands separators",
      columns_.title(column), excerpt(cell), decimal_mark_);
}

std::string_view RowReader::doubtful_number() const {
  return marks_may_group_ && has_hundreds_ ? std::string_view(first_marked_) : std::string_view();
}

float RowReader::coordinate(int column) const {
  const auto number = cells_.number(column);
  if (!number) {
    fail(
        "{} is {}; expected a plain number with no thousands separators, or nothing for a missing "
        "joint",
        columns_.title(column), excerpt(cells_[column]));
  }
  check_decimal_mark(column);
  return static_cast<float>(*number);
}

// Python also writes `None` for a confidence that is merely absent.
bool RowReader::is_graded() const {
  graded_ = graded_ || std::ranges::any_of(columns_.points, [&](const auto& point) {
              return confidence_level(cells_[point.columns.confidence]).has_value();
            });
  return graded_;
}

double RowReader::confidence(int column) const {
  if (column < 0) return not_given;
  const auto number = cells_.number(column);
  if (number && !std::isnan(*number)) return std::clamp(*number, -1e9, 1e9);
  const auto word = letters_of(cells_[column]);
  if (word.ends_with("none")) return word != "none" || is_graded() ? 0 : not_given;
  if (number || is_one_of(word, "tracked inferred true yes")) return not_given;
  if (is_one_of(word, "nottracked false no")) return 0;
  if (const auto level = confidence_level(cells_[column])) return *level;
  fail("{} is {}; expected a confidence", columns_.title(column), excerpt(cells_[column]));
}

void RowReader::fill_pose(int pose, std::span<float> values) const {
  std::ranges::fill(values, NAN);
  const int axes = columns_.axes;
  for (const auto& point : columns_.points) {
    if (point.pose != pose) continue;
    for (int axis = 0; axis < axes; ++axis)
      values[point.place * axes + axis] = coordinate(point.columns.axes[axis]);
    if (point.columns.confidence < 0) continue;
    values[columns_.map.layout->size() * axes + point.place] =
        static_cast<float>(confidence(point.columns.confidence));
  }
  if (const auto& sides = columns_.hand_sides;
      !sides.empty() && slots_are_crossed(text(sides[0]), text(sides[1]))) {
    const Layout& layout = *columns_.map.layout;
    exchange_hands(layout, values, axes);
    if (columns_.has_confidences())
      exchange_hands(layout, values.subspan(layout.joints.size() * axes), 1);
  }
  std::transform(columns_.scores.begin(), columns_.scores.end(),
                 values.last(columns_.scores.size()).begin(),
                 [&](int column) { return coordinate(column); });
}

}  // namespace skelkern
