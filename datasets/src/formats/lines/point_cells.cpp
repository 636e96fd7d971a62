#include "formats/lines/point_cells.hpp"

#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "codecs/text/cells.hpp"
#include "codecs/text/lines.hpp"
#include "codecs/text/python_literal.hpp"
#include "codecs/text/words.hpp"
#include "formats/lines/frame_table.hpp"
#include "formats/lines/json_bodies.hpp"
#include "formats/tables/columns.hpp"

namespace skelkern {
namespace {

enum class CellKind { plain, point, pose };
constexpr std::size_t most_people_in_cell = 4;

struct CellColumns {
  char separator = ',';
  std::vector<std::string> headings{};
  std::vector<CellKind> kinds{};
  std::size_t header_line = 0;
  std::size_t most_poses = 0;  // in one cell of the first row

  std::ptrdiff_t count(CellKind kind) const { return std::ranges::count(kinds, kind); }
  // Those of `nose_x` and the like.
  std::ptrdiff_t spelt_out() const {
    return std::ranges::count_if(headings, [](const std::string& heading) {
      const auto value = joint_value_in(heading);
      return value && value->value == 0 && (value->evident || value->joint.empty());
    });
  }
  // Whether a row is one joint of one frame.
  bool is_long(const std::vector<std::string>& choices) const {
    if (count(CellKind::point) != 1 || spelt_out() > 0) return false;
    const std::size_t column = std::ranges::find(kinds, CellKind::point) - kinds.begin();
    if (column >= headings.size() ||
        !is_one_of(letters_of(headings[column]),
                   "position pos point location coordinates coords coord xy xyz value values"))
      return false;
    const ColumnRoles roles(headings, choices);
    return roles.has_clock() && roles.has(Role::joint) && !roles.has(Role::part);
  }
  bool has_joints(const std::vector<std::string>& choices) const {
    return count(CellKind::pose) > 0 || count(CellKind::point) > 2 || is_long(choices);
  }
};

// A lone landmark of MediaPipe's is printed with no brackets.
constexpr std::string_view landmark_start = "x: ";

bool is_bracketed(std::string_view cell) {
  cell = trimmed(cell);
  return cell.ends_with(')') || cell.ends_with(']') || cell.ends_with('}') ||
         cell.starts_with(landmark_start);
}

// One that is damaged counts as a pose if it is long, so that reading it says what is wrong.
CellKind kind_of_cell(std::string_view cell) {
  constexpr std::ptrdiff_t digits_of_point = 2;
  constexpr std::ptrdiff_t digits_of_pose = 24;
  if (!is_bracketed(cell)) return CellKind::plain;
  try {
    const auto tree = parse_python_literal(cell);
    if (is_like_joint(tree)) return CellKind::point;
    return poses_in(tree) > 0 ? CellKind::pose : CellKind::plain;
  } catch (const Error&) {
    const auto digits = std::ranges::count_if(cell, [](char c) { return c >= '0' && c <= '9'; });
    if (cell.find_first_of("([{") != 0 || digits < digits_of_point) return CellKind::plain;
    return digits < digits_of_pose ? CellKind::point : CellKind::pose;
  }
}

std::size_t poses_in_cell(std::string_view cell) {
  try {
    return poses_in(parse_python_literal(cell));
  } catch (const Error&) {  // reading it will say what is wrong
    return 0;
  }
}

// False if the row has no joints in brackets that were not known of.
bool note_cell_kinds(const Cells& cells, CellColumns& columns) {
  columns.kinds.resize(std::max(columns.kinds.size(), cells.size()));
  bool found = false;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (columns.kinds[column] != CellKind::plain ||
        (column < columns.headings.size() && !may_name_joint(columns.headings[column])))
      continue;
    columns.kinds[column] = kind_of_cell(cells[column]);
    found = found || columns.kinds[column] != CellKind::plain;
    if (columns.kinds[column] == CellKind::pose)
      columns.most_poses = std::max(columns.most_poses, poses_in_cell(cells[column]));
  }
  return found;
}

// The header is the fullest row of words above the joints.
void consider_as_header(std::string_view row, std::size_t line, CellColumns& columns) {
  Cells cells;
  const char separator =
      row.find_first_of(",;\t|") == std::string_view::npos ? ',' : separator_of(row);
  cells.split(row, separator);
  std::vector<std::string> headings;
  for (std::size_t column = 0; column < cells.filled(); ++column)
    headings.emplace_back(cells.text(column));
  const bool is_numbered =
      std::ranges::count(headings, "1") > 0 && std::ranges::count(headings, "2") > 0;
  if (headings.size() < columns.headings.size() ||
      (columns.headings.size() > 1 && headings.size() == columns.headings.size()) ||
      (!is_numbered &&
       std::ranges::any_of(headings, [](const auto& cell) { return number_in(cell).has_value(); })))
    return;
  columns = {separator, std::move(headings), {}, line};
}

std::optional<CellColumns> find_cell_columns(const InputFile& file,
                                             const std::vector<std::string>& choices) {
  const auto has_bracket = [](std::string_view text) {
    return std::ranges::any_of(
        std::array<std::string_view, 4>{")", "]", "}", landmark_start},
        [&](auto mark) { return text.find(mark) != std::string_view::npos; });
  };
  if (!has_bracket(file.bytes)) return std::nullopt;
  CellColumns columns;
  Cells cells;
  bool found = false;
  std::size_t fruitless = 0;
  Lines lines(file);
  for (std::size_t count = 0; const auto row = next_row(lines); ++count) {
    if (has_bracket(*row)) {
      if (!found && columns.headings.size() < 2) columns.separator = separator_of(*row);
      cells.split(*row, columns.separator);
      found = note_cell_kinds(cells, columns) || found;
      if (!columns.has_joints(choices) && ++fruitless > rows_to_preview) return std::nullopt;
    }
    if (!found && count < rows_to_preview) consider_as_header(*row, lines.number(), columns);
  }
  // Beside many columns of coordinates, a list is something else.
  if (columns.spelt_out() > 2 || !columns.has_joints(choices)) return std::nullopt;
  auto number = [next = 0](CellKind kind) mutable {
    return kind == CellKind::point ? fmt::format("joint_{}", next++) : "";
  };
  if (columns.headings.empty())
    std::ranges::transform(columns.kinds, std::back_inserter(columns.headings), number);
  columns.kinds.resize(columns.headings.size());
  return columns;
}

// A row becomes the JSON of a frame.
class CellRows {
 public:
  CellRows(CellColumns columns, const ReadOptions& options)
      : columns_(std::move(columns)),
        choices_(options.columns),
        roles_(columns_.headings, choices_) {
    auto& headings = columns_.headings;
    for (std::size_t column = 0; column < headings.size(); ++column) {
      auto& kind = columns_.kinds[column];
      if (roles_[column].role == Role::skip && !headings[column].empty()) kind = CellKind::plain;
    }
    if (columns_.is_long(choices_)) joint_column_ = roles_.find(Role::joint);
    by_points_ = is_long() || columns_.count(CellKind::point) > 2;
    by_clips_ =
        !by_points_ && (options.frames_per_row == 0
                            ? columns_.most_poses > most_people_in_cell && !roles_.has(Role::frame)
                            : options.frames_per_row > 1);
    std::map<std::string, int> confidences;
    for (int column = 0; column < std::ssize(headings); ++column) {
      const auto value = joint_value_in(headings[column]);
      if (value && value->value == confidence_value) confidences.emplace(value->joint, column);
    }
    for (const auto& heading : headings)
      confidences_.push_back(
          confidences.try_emplace(is_long() ? "" : canonical_joint_name(heading), -1)
              .first->second);
    for (std::size_t column = 0; column < headings.size(); ++column) {
      keys_.push_back(headings[column]);
      if (columns_.kinds[column] == CellKind::pose && columns_.count(CellKind::pose) == 1 &&
          !announces_hand(headings[column]))
        keys_.back() = "joints";
    }
  }

  const CellColumns& columns() const { return columns_; }
  bool is_long() const { return joint_column_ >= 0; }

  // None for a row that repeats the header.
  std::vector<JsonLine> frames(std::string_view row) {
    const auto& headings = columns_.headings;
    cells_.split(row, columns_.separator);
    if (cells_.filled() > headings.size() || cells_.size() < headings.size()) {
      fail("{} cells; expected {}. The row may be cut off, or a cell in brackets may lack quotes",
           cells_.size(), headings.size());
    }
    JsonTree object = JsonTree::object();
    LineBody points;
    bool is_header = true;
    for (std::size_t column = 0; column < headings.size(); ++column) {
      is_header = is_header && cells_.text(column) == headings[column];
    }
    if (is_header) return {};
    for (std::size_t column = 0; column < headings.size(); ++column) {
      const CellKind kind = columns_.kinds[column];
      if (kind == CellKind::point && by_points_) {
        const auto name =
            is_long() ? cells_.text(joint_column_) : std::string_view(headings[column]);
        points.joints.push_back(json_joint(bracketed(column), std::string(name)));
        if (confidences_[column] >= 0)
          points.joints.back().confidence = cells_.number(confidences_[column]).value_or(NAN);
      } else if (kind == CellKind::pose && !by_points_) {
        object[keys_[column]] = bracketed(column);
      } else if (kind == CellKind::plain && roles_[column].role != Role::none) {
        object[keys_[column]] = plain(column);
      }
    }
    if (by_clips_) return frames_of_clip(object);
    if (by_points_) object["joints"] = nullptr;
    JsonLine line = json_frame(object, choices_);
    if (by_points_) line.bodies = {std::move(points)};
    return {std::move(line)};
  }

 private:
  // Each list in the row has an item for each frame. A time is only that of the clip's start.
  std::vector<JsonLine> frames_of_clip(const JsonTree& row) const {
    std::vector<JsonLine> frames;
    for (std::size_t frame = 0;; ++frame) {
      JsonTree own{{"frame", frame}};
      bool any = false;
      for (const auto& field : row.items()) {
        const Role role = meaning_of(field.key()).role;
        if (field.value().is_array() && frame < field.value().size()) {
          own[field.key()] = field.value()[frame];
          any = true;
        } else if (field.value().is_primitive() && role != Role::time && role != Role::frame) {
          own[field.key()] = field.value();
        }
      }
      if (!any) return frames;
      frames.push_back(json_frame(own, choices_));
    }
  }

  JsonTree bracketed(std::size_t column) const {
    if (const auto number = cells_.number(column); number && (std::isnan(*number) || *number == 0))
      return nullptr;
    auto tree = parse_python_literal(cells_[column]);
    if (tree.is_structured()) return tree.empty() ? nullptr : tree;
    fail("{} is {}; expected numbers in brackets, as in the other rows", columns_.headings[column],
         excerpt(cells_[column]));
  }

  JsonTree plain(std::size_t column) const {
    const Role role = roles_[column].role;
    const auto number = cells_.number(column);
    if (!number && role == Role::frame)
      fail("{} is {}; expected a number", columns_.headings[column], excerpt(cells_[column]));
    if (number && (role == Role::frame || role == Role::time))
      return std::isnan(*number) ? JsonTree() : JsonTree(*number);
    return unless_missing(cells_.text(column));
  }

  CellColumns columns_;
  const std::vector<std::string>& choices_;
  ColumnRoles roles_;
  std::vector<std::string> keys_;
  std::vector<int> confidences_;  // for each column of points, that of their confidences or -1
  int joint_column_ = -1;
  bool by_points_ = false;
  bool by_clips_ = false;
  Cells cells_;
};

}  // namespace

bool has_points_in_cells(const InputFile& file) { return find_cell_columns(file, {}).has_value(); }

bool read_points_in_cells(const InputFile& file, const Reading& reading, Sink& sink) {
  auto columns = find_cell_columns(file, reading.options().columns);
  if (!columns) return false;
  CellRows rows(std::move(*columns), reading.options());
  const EachFrame each_frame = [&](const TakeFrame& take) {
    Lines lines(file);
    while (const auto row = next_row(lines)) {
      if (lines.number() <= rows.columns().header_line) continue;
      saying_where([&] { return lines.where(); },
                   [&] {
                     for (auto& frame : rows.frames(*row)) take(std::move(frame), lines.number());
                   });
    }
  };
  sink.note("table", "with joints in brackets");
  read_frames_as_table(rows.is_long() ? joined_by_moment(each_frame, file) : each_frame, file,
                       file.bytes.size(), reading, sink);
  return true;
}

}  // namespace skelkern
