#include "formats/tables/table.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/fail.hpp"
#include "base/unicode.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/cells.hpp"
#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"
#include "formats/tables/row_reader.hpp"

namespace skelkern {
namespace {

bool is_total(std::string_view row, char separator) {
  return is_one_of(letters_of(row.substr(0, row.find(separator))),
                   "total totals grandtotal sum mean average");
}

class SampleTaker {
 public:
  explicit SampleTaker(Table& table)
      : table_(table),
        row_(table.columns),
        width_(table.columns.map.layout ? table.columns.pose_width() : 0),
        clips_(table.columns.roles.all(Role::clip)),
        labels_(table.columns.roles.all(Role::label)) {
    const TableColumns& columns = table.columns;
    if (!columns.roles.flags().empty()) labels_.clear();
    if (!labels_.empty() && letters_of(columns.headings[labels_[0]]) == "label") labels_.resize(1);
    for (const auto& [role, field] : {std::pair{Role::recording, &Sample::recording},
                                      {Role::label, &Sample::label},
                                      {Role::subject, &Sample::subject},
                                      {Role::person, &Sample::person},
                                      {Role::body, &Sample::body},
                                      {Role::joint, &Sample::joint},
                                      {Role::part, &Sample::part}}) {
      if (const int column = columns.roles.find(role); column >= 0)
        fields_.emplace_back(column, field);
    }
  }

  void take(std::string_view text, std::size_t line, bool whole) {
    if (!row_.take(text, whole)) return;
    Sample sample{.line = line, .frame = row_.frame(), .time = row_.time()};
    for (const auto& [column, field] : fields_) {
      const bool may_lack =
          !table_.columns.own_form && (field == &Sample::label || field == &Sample::subject);
      sample.*field =
          table_.texts.number(may_lack ? unless_missing(row_.text(column)) : row_.text(column));
    }
    if (!table_.columns.roles.flags().empty())
      sample.label = table_.texts.number(joined(row_.flagged_labels(), between_labels));
    std::string clip;
    for (const int column : clips_)
      clip.append(column == clips_[0] ? "" : "/").append(row_.text(column));
    sample.clip = table_.texts.number(clip);
    if (const auto whole = row_.text(table_.columns.cut_from); !whole.empty())
      sample.span = std::exchange(sample.clip, table_.texts.number(whole));
    check_labels_agree();
    if (table_.samples.empty()) look_at_first_row();
    const auto picture = without_extension(row_.text(table_.pictures));
    sample.film = film_of(picture);
    const TableColumns& columns = table_.columns;
    for (int pose = 0; pose < columns.bodies * columns.frames; ++pose) {
      if (columns.frames > 1) {
        sample.frame = pose;
      } else if (pose > 0) {
        sample.body = table_.texts.number(std::to_string(pose));
      }
      sample.offset = table_.values.size();
      table_.samples.push_back(sample);
      take_values(pose);
    }
  }

  // A point in a depth is given the benefit of the doubt: it may be metres beside whole pixels.
  void check_thousands(const std::string& shown) {
    const auto number = row_.doubtful_number();
    if (number.empty() || table_.columns.own_form) return;
    const auto doubt =
        fmt::format("{}: {} stands among whole numbers, and may have a thousands separator", shown,
                    excerpt(number));
    if (number.find(',') != std::string_view::npos || !row_.only_depths_are_marked()) {
      fail("{}; save the table without those, or with decimals in every number", doubt);
    }
    table_.warnings.push_back(doubt + "; it is read as a decimal point");
  }

 private:
  // Several columns may name the class, as long as they tell the same rows apart.
  void check_labels_agree() {
    for (std::size_t i = 1; i < labels_.size(); ++i) {
      const int first = table_.texts.number(row_.text(labels_[0]));
      const int other = table_.texts.number(row_.text(labels_[i]));
      if (partners_.emplace(std::tuple{i, 0, first}, other).first->second != other ||
          partners_.emplace(std::tuple{i, 1, other}, first).first->second != first) {
        fail("the label could be {0} or {1}, which disagree; choose with ‹columns=label={0}›",
             table_.columns.title(labels_[0]), table_.columns.title(labels_[i]));
      }
    }
  }

  // Its name up to the number that ends it. Where that number starts again, so does a film.
  int film_of(std::string_view picture) {
    if (picture.empty()) return 0;
    const auto cut = picture.find_last_not_of("0123456789") + 1;
    const double number = number_in(picture.substr(cut)).value_or(0);
    if (number < std::exchange(picture_number_, number)) ++films_begun_;
    const auto stem = picture.substr(0, cut);
    return table_.texts.number(fmt::format("{}{}", stem.empty() ? "film" : stem, films_begun_));
  }

  void look_at_first_row() {
    table_.time_is_clock = row_.time_is_clock();
    for (int column = 0; column < std::ssize(table_.columns.headings); ++column) {
      if (is_picture_name(row_.text(column))) table_.pictures = column;
    }
  }

  void take_values(int pose) {
    const TableColumns& columns = table_.columns;
    auto& values = table_.values;
    if (width_ > 0) {
      values.resize(values.size() + width_);
      return row_.fill_pose(pose, std::span(values).last(width_));
    }
    const auto& point = columns.points.front().columns;
    for (const int column : point.axes) values.push_back(column < 0 ? 0 : row_.coordinate(column));
    values.push_back(static_cast<float>(row_.confidence(point.confidence)));
  }

  Table& table_;
  RowReader row_;
  std::size_t width_;  // 0 in a long table
  std::vector<int> clips_;
  std::vector<int> labels_;
  std::map<std::tuple<std::size_t, int, int>, int> partners_;  // among the labels of two columns
  std::vector<std::pair<int, int Sample::*>> fields_;
  double picture_number_ = 0;
  int films_begun_ = 1;
};

// A wide table may have a row for each hand, which is then a body.
void take_parts_as_bodies(Table& table) {
  auto& roles = table.columns.roles;
  const int column = roles.find(Role::part);
  if (column < 0 || !table.columns.map.layout || table.columns.bodies > 1 || roles.has(Role::body))
    return;
  // A coarse clock also puts rows in one moment, but mostly rows of one part.
  std::ptrdiff_t lead = 0;
  for (std::size_t i = 1; i < table.samples.size(); ++i) {
    const Sample& sample = table.samples[i];
    const Sample& before = table.samples[i - 1];
    if (sample.person == before.person && sample.same_moment(before))
      lead += sample.part == before.part ? -1 : 1;
  }
  if (lead <= 0) return;
  roles.set(column, Role::body);
  for (auto& sample : table.samples) sample.body = sample.part;
}

// A `pose_id` numbers the people in a frame, and not the classes, if its values share frames.
void take_poses_as_bodies(Table& table) {
  auto& roles = table.columns.roles;
  const int column = roles.find(Role::label);
  if (column < 0 || roles.has(Role::body) ||
      !is_one_of(letters_of(table.columns.headings[column]), "poseid poseindex poseidx")) {
    return;
  }
  std::set<double> shared;
  for (std::size_t i = 1; i < table.samples.size(); ++i) {
    const Sample& sample = table.samples[i];
    const Sample& before = table.samples[i - 1];
    if (sample.frame == before.frame && sample.clip == before.clip && sample.label != before.label)
      shared.insert(sample.frame);
  }
  if (shared.size() < 2) return;
  roles.set(column, Role::body);
  for (auto& sample : table.samples) sample.body = std::exchange(sample.label, 0);
}

// Some trackers leave every confidence at 0, which then says nothing. And `None` is a level only
// among other levels, which may come later.
void survey_confidences(const InputFile& file, TableColumns& columns) {
  auto& points = columns.points;
  if (!columns.has_confidences()) return;
  Lines lines(file);
  Cells cells;
  for (std::size_t count = 0; const auto row = next_row(lines); ++count) {
    if (count < columns.header_rows) continue;
    cells.split(*row, columns.separator);
    for (const auto& point : points) {
      if (point.columns.confidence < 0 ||
          !(std::abs(cells.number(point.columns.confidence).value_or(1)) > 0))
        continue;
      columns.space.confidences = Confidences::meant;
      columns.graded = confidence_level(cells[point.columns.confidence]).has_value();
      return;
    }
  }
  for (auto& point : points) point.columns.confidence = -1;
}

// Nothing but zeros after the first cell, as a tracker writes until someone steps into view.
bool is_idle_row(std::string_view row) {
  return row.find_first_not_of("0.,; \t", row.find_first_of(",; \t")) == std::string_view::npos;
}

}  // namespace

int TextPool::number(std::string_view text) {
  auto found = numbers_.find(text);
  if (found == numbers_.end()) {
    if (const auto plain = composed(text); plain != text) {
      const int known = number(plain);
      return numbers_.emplace(text, known).first->second;
    }
    found = numbers_.emplace(text, static_cast<int>(texts_.size())).first;
    texts_.push_back(&found->first);
  }
  return found->second;
}

bool in_one_frame(const Sample& a, const Sample& b) {
  return a.line == b.line || (std::isnan(a.frame) ? a.time == b.time : a.frame == b.frame);
}

bool Sample::same_moment(const Sample& other) const {
  return clip == other.clip && subject == other.subject && label == other.label &&
         in_one_frame(*this, other);
}

TableColumns columns_of(const InputFile& file, const TableContext& context) {
  Lines lines(file);
  std::vector<std::string_view> rows;
  while (rows.size() < rows_to_preview) {
    const auto row = next_row(lines);
    if (!row) break;
    if (rows.size() < rows_to_preview / 2 || !is_idle_row(*row)) rows.push_back(*row);
  }
  auto columns = find_columns(rows, context);
  if (!columns) {
    const auto first = rows.empty() ? "" : letters_of(rows[0]);
    const bool of_labels =
        first.find("label") != std::string::npos || first.find("start") != std::string::npos;
    fail<StrayFile>("{}: no columns of joints, such as nose_x,nose_y or frame,joint,x,y{}",
                    file.shown(), of_labels ? "; a table of labels is given with ‹labels›" : "");
  }
  if (!columns->roles.unmet().empty()) {
    fail("{}: there is no column for ‹columns={}›", file.shown(), columns->roles.unmet());
  }
  return std::move(*columns);
}

Table parse_table(const InputFile& file, const TableContext& context) {
  Table table{columns_of(file, context)};
  survey_confidences(file, table.columns);
  if (auto& roles = table.columns.roles; table.columns.frames > 1) {  // they are a clip's start
    for (const Role role : {Role::frame, Role::time}) {
      for (const int column : roles.all(role)) roles.set(column, Role::skip);
    }
  }
  SampleTaker taker(table);
  Lines lines(file);
  for (std::size_t row = 0; row < table.columns.header_rows; ++row) next_row(lines);
  std::size_t shortest_ending = -1;
  std::string_view before;
  while (const auto row = next_row(lines)) {
    const char separator = table.columns.separator;
    if (trimmed(lines.rest()).empty() && !before.empty() && is_total(*row, separator) &&
        !is_total(before, separator)) {
      table.warnings.push_back(lines.where() + ": the last row is a total, and is left out");
      break;
    }
    before = *row;
    // A file cut within its last number still has all its cells.
    const std::size_t ending = row->size() - row->rfind(separator);
    if (ending < shortest_ending && table.samples.size() >= 8 && lines.rest().empty() &&
        std::string_view("\r\n\0", 3).find(file.bytes.back()) == std::string_view::npos) {
      table.warnings.push_back(
          lines.where() +
          ": the last cell is short and no line ending follows it; the file may be cut off");
    }
    shortest_ending = std::min(shortest_ending, ending);
    try {
      taker.take(*row, lines.number(), !lines.rest().empty() || file.bytes.ends_with('\n'));
    } catch (const Error& error) {
      lines.fail("{}", error.what());
    }
  }
  if (table.samples.empty()) fail<StrayFile>("{}: the header has no rows below it", lines.where());
  taker.check_thousands(context.shown);
  take_poses_as_bodies(table);
  if (table.columns.frames == 1 && table.columns.cut_from < 0) fill_merged_cells(table, context);
  take_parts_as_bodies(table);
  return table;
}

}  // namespace skelkern
