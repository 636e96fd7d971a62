#include <algorithm>
#include <cmath>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/text/cells.hpp"
#include "codecs/text/clock.hpp"
#include "codecs/text/words.hpp"
#include "formats/tables/columns.hpp"
#include "layouts/catalogue.hpp"
#include "reading/format.hpp"

namespace skelkern {
namespace {

constexpr std::size_t kinect_joints = 25;
constexpr std::size_t kinect_values = 4 * kinect_joints;

// A column in the first rows of a table.
struct ColumnPreview {
  std::vector<double> numbers{};  // without those that are missing
  std::string first_word{};       // if it has no number at all
  std::set<std::string> words{};

  bool all(const auto& test) const { return std::ranges::all_of(numbers, test); }
};
using Preview = std::vector<ColumnPreview>;

// Kinect's tracking states, by the numbers that they stand for.
std::optional<double> tracking_state(std::string_view cell) {
  const auto word = letters_of(cell);
  if (word == "tracked") return 2;
  if (word == "inferred") return 1;
  if (word == "nottracked") return 0;
  return std::nullopt;
}

Preview preview_of(const TableColumns& columns, std::span<const std::string_view> rows) {
  Preview preview(columns.headings.size());
  Cells cells;
  for (const auto row : rows) {
    cells.split(row, columns.separator);
    for (std::size_t column = 0; column < columns.headings.size(); ++column) {
      auto& [numbers, first_word, words] = preview[column];
      auto number = cells.number(column);
      if (!number) number = tracking_state(cells[column]);
      if (number && !std::isnan(*number)) numbers.push_back(*number);
      if (!number) words.emplace(cells[column]);
      if (!number && first_word.empty()) first_word = cells[column];
      if (!numbers.empty()) first_word.clear();
    }
  }
  return preview;
}

// An image's name, or a serial such as `sample_0007`, names the row and not its class.
bool names_rows(const ColumnPreview& column, std::size_t rows) {
  constexpr std::size_t enough_rows = 8;
  const auto& word = column.first_word;
  if (is_picture_name(word)) return true;
  return rows >= enough_rows && column.words.size() == rows && word.back() >= '0' &&
         word.back() <= '9' && !clock_seconds(word);
}

// Gives roles to the columns of text, and returns those that remain.
std::vector<int> value_columns(TableColumns& columns, const Preview& preview, std::size_t rows,
                               const TableContext& context) {
  const auto& given = context.layouts.given();
  const std::size_t count = columns.headings.size();
  const bool headerless = std::ranges::count(columns.headings, "") == std::ssize(preview);
  const bool described = headerless && given.before.size() + given.after.size() < count;
  std::vector<int> values;
  for (std::size_t column = 0; column < count; ++column) {
    if (described && column < given.before.size()) {
      columns.roles.set(column, meaning_of(given.before[column]).role);
    } else if (described && count - column <= given.after.size()) {
      columns.roles.set(column,
                        meaning_of(given.after[given.after.size() - (count - column)]).role);
    }
    if (columns.roles[column].role != Role::none) continue;
    const auto& word = preview[column].first_word;
    if (word.find_first_not_of("0123456789.,+-() ") == std::string::npos) {  // or a misspelt number
      values.push_back(static_cast<int>(column));
    } else if (names_rows(preview[column], rows)) {
      columns.roles.set(column, Role::skip);
    } else if (const Role role = clock_seconds(word) ? Role::time : Role::label;
               !columns.roles.has(role)) {
      columns.roles.set(column, role);
    } else if (headerless) {
      fail(
          "{0}: two columns hold text; say what column {1} is with ‹columns›, such as subject={1} "
          "or skip={1}",
          context.shown, column + 1);
    }
  }
  return values;
}

// Headings are either all numbers behind one prefix, or names that were not understood.
void check_headings(const TableColumns& columns, const std::vector<int>& values,
                    const TableContext& context) {
  std::set<std::string> prefixes;
  for (const int column : values) {
    const auto& heading = columns.headings[column];
    prefixes.insert(heading.substr(0, heading.find_last_not_of("0123456789") + 1));
  }
  if (values.size() >= 4 && (prefixes.size() == 1 || !context.options.layout.empty())) return;
  fail<StrayFile>(
      "{}: the header {} names no joints; expected columns such as nose_x,nose_y, or "
      "‹layout› to take them by their order",
      context.shown, excerpt(joined(columns.headings, ",")));
}

// Kinect v2's recorders write 25 × (x y z state) with y up, or 25 × (index x y z) with z up.
std::optional<FlatRow> kinect_row(std::span<const int> values, const Preview& preview,
                                  const TableContext& context) {
  const auto& given = context.layouts.given();
  if (values.size() != kinect_values || !given.values.empty() ||
      (!context.options.layout.empty() &&
       (!given.layout || given.layout->size() != kinect_joints))) {
    return std::nullopt;
  }
  bool stated = true;
  // A frame with nobody in it is all zeros, its indices too.
  const auto& lasts = preview[values[kinect_values - 4]].numbers;
  const double last = lasts.empty() ? 0 : *std::ranges::max_element(lasts);
  const double base = last - static_cast<double>(kinect_joints - 1);
  bool indexed = base >= 0;
  for (std::size_t joint = 0; joint < kinect_joints; ++joint) {
    stated = stated && preview[values[4 * joint + 3]].all(
                           [](double state) { return state == 0 || state == 1 || state == 2; });
    indexed = indexed && preview[values[4 * joint]].all([&](double index) {
      return index == 0 || index == base + static_cast<double>(joint);
    });
  }
  if (!stated && !indexed) return std::nullopt;
  FlatRow row{context.layouts.by_count(kinect_joints, 3, context.shown, "kinect-v2")};
  if (indexed) row.map.space.usual_up = "z";
  for (int first = 0; first < static_cast<int>(kinect_values); first += 4) {
    row.joints.push_back(indexed ? JointColumns{{first + 1, first + 2, first + 3}}
                                 : JointColumns{{first, first + 1, first + 2}, first + 3});
  }
  return row;
}

std::optional<FlatRow> flat_row(std::span<const int> values, const Preview& preview,
                                const TableContext& context) {
  if (auto row = kinect_row(values, preview, context)) return row;
  const auto& layout = context.layouts.given().layout;
  bool third_is_confidence = layout && layout->axes == 2;
  for (std::size_t third = 2; third < values.size(); third += 3) {
    third_is_confidence = third_is_confidence && preview[values[third]].all([](double value) {
      return value >= 0 && value <= 2;
    });
  }
  return context.layouts.by_width(values.size(), third_is_confidence);
}

// A lone extra column at the start is a clock if it runs forward.
void name_leading_column(TableColumns& columns, std::span<const int> values, const Preview& preview,
                         const TableContext& context) {
  const int column = values.front();
  const auto is_whole = [](double value) { return value == std::floor(value); };
  const auto& stamps = preview[column].numbers;
  const double step = typical_step(stamps);
  const bool whole = std::ranges::all_of(stamps, is_whole);
  const bool rises = std::ranges::is_sorted(stamps) && step > 0 && (!whole || step >= 1);
  const bool restarts = stamps.size() > 2 && whole && step >= 0.8;
  if (stamps.size() > 1 && !rises && !restarts) {
    const int extra = !whole && preview[values.back()].all(is_whole) ? values.back() : column;
    fail(
        "{}: column {} is not a joint and does not run like a clock; say what it is with "
        "‹columns›, such as label={}",
        context.shown, extra + 1, extra + 1);
  }
  const bool counts = whole && step < 8 && stamps.size() > 1 && stamps[0] < 1e6;
  columns.roles.set(column, counts ? Role::frame : Role::time);
}

}  // namespace

void place_unnamed_joints(TableColumns& columns, std::span<const std::string_view> rows,
                          const TableContext& context) {
  const Preview preview = preview_of(columns, rows);
  auto values = value_columns(columns, preview, rows.size(), context);
  check_headings(columns, values, context);
  columns.frames = std::max(context.options.frames_per_row, 1);
  if (values.size() % columns.frames != 0) {
    fail(
        "{}: {} values in a row do not make the {} frames of ‹frames_per_row›; say what any others "
        "are with ‹columns›, such as label=1",
        context.shown, values.size(), columns.frames);
  }
  auto row = flat_row(std::span(values).first(values.size() / columns.frames), preview, context);
  if (!row) {
    if (columns.frames == 1) row = flat_row(std::span(values).subspan(1), preview, context);
    if (!row) context.layouts.fail_for_width(values.size() / columns.frames, context.shown);
    name_leading_column(columns, values, preview, context);
    values.erase(values.begin());
  }
  columns.map = std::move(row->map);
  columns.axes = columns.map.layout->axes;
  columns.space.guessed = {
      .frame_a_row = context.options.frames_per_row == 0 && !columns.roles.has_clock(),
      .x_first = context.layouts.given().values.empty()};
  for (int frame = 0; frame < columns.frames; ++frame) {
    const auto own = std::span(values).subspan(frame * (values.size() / columns.frames));
    for (std::size_t joint = 0; joint < row->joints.size(); ++joint) {
      auto [axes, confidence] = row->joints[joint];
      for (int& axis : axes) axis = axis < 0 ? -1 : own[axis];
      columns.points.push_back(
          {{axes, confidence < 0 ? -1 : own[confidence]}, columns.map.places[joint], frame});
    }
  }
}

}  // namespace skelkern
