// Headers of several rows, which spread a joint's name and its axis over two of them.

#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/cells.hpp"
#include "codecs/text/words.hpp"
#include "formats/assembly.hpp"
#include "formats/mocap/markers.hpp"
#include "formats/tables/columns.hpp"
#include "reading/names.hpp"

namespace skelkern {
namespace {

using HeaderRow = std::vector<std::string>;

bool is_x(const std::string& cell) { return has_shape(cell, "x"); }

// DeepLabCut spreads a heading over the rows `bodyparts` and `coords`, and `individuals` for
// several animals.
std::optional<TableColumns> deeplabcut_columns(PreviewRows rows, std::size_t first, char separator,
                                               const TableContext& context) {
  std::map<std::string, std::vector<std::string>> levels;
  std::size_t end = first;
  for (; end < rows.size() && !levels.contains("coords"); ++end) {
    auto cells = cell_texts(rows[end], separator, context);
    if (!cells.empty()) levels[letters_of(cells[0])] = cells;
  }
  if (!levels.contains("coords")) return std::nullopt;
  auto& values = levels["coords"];
  values.resize(std::max(values.size(), levels["scorer"].size()));  // Lightning Pose adds `set`
  auto& parts = levels["bodyparts"];
  auto& animals = levels["individuals"];
  parts.resize(values.size());
  animals.resize(values.size());
  std::vector<std::string> headings(values.size());
  std::vector<std::string> order;
  std::vector<int> bodies(values.size());
  for (std::size_t column = 1; column < values.size(); ++column) {
    if (parts[column].empty() || animals[column] == "single")
      continue;  // `single` holds the scenery
    headings[column] = parts[column] + '_' + values[column];
    bodies[column] = place_among(order, animals[column]);
    check_limit(context.shown, order.size(), limits::people, "individuals");
  }
  if (values.size() > 1 && !values[1].empty()) headings[0] = "frame";
  TableColumns columns = headed("DeepLabCut", separator, std::move(headings), end, context);
  columns.body_of_column = std::move(bodies);
  columns.bodies = std::max(static_cast<int>(order.size()), 1);
  if (!place_named_joints(columns, context)) {
    fail("{}: the DeepLabCut header has no body part with an x and a y", context.shown);
  }
  if (columns.axes == 2) columns.space.up = "-y";
  return columns;
}

// A model of release 0.1.0, or a layout that lists them so, knows the markers by their full names.
MarkerSets markers_in_header(const HeaderRow& labels, const TableContext& context) {
  const LayoutPtr& given = context.layouts.given().layout;
  const auto is_listed = [&](const std::string& label) { return given && given->find(label); };
  if (!context.is_of_first_release() && std::ranges::none_of(labels, is_listed)) {
    HeaderRow identified = labels;
    std::ranges::replace_if(identified, is_unidentified_marker, "");
    return share_out_markers(identified);
  }
  MarkerSets markers{.names = labels};
  for (int label = 0; label < std::ssize(labels); ++label)
    markers.places.emplace_back(0, labels[label].empty() ? -1 : label);
  return markers;
}

// `labels` names the joint above each x at least, or is empty above one that is not wanted.
std::optional<TableColumns> columns_under_labels(HeaderRow headings, const HeaderRow& labels,
                                                 char separator, std::size_t header_rows,
                                                 const TableContext& context) {
  const MarkerSets markers = markers_in_header(labels, context);
  check_limit(context.shown, markers.people, limits::people, "people");
  std::vector<int> bodies(headings.size());
  std::pair place(0, -1);
  for (std::size_t column = 0; column < headings.size(); ++column) {
    auto& heading = headings[column];
    if (is_x(heading) || !labels[column].empty()) place = markers.places[column];
    const auto value = joint_value_in(heading);
    if (!(value && value->joint.empty()) && !has_shape(heading, "w")) continue;
    heading = place.second < 0 ? "" : markers.names[place.second] + '_' + heading;
    bodies[column] = place.first;
  }
  TableColumns columns = headed("wide", separator, std::move(headings), header_rows, context);
  columns.body_of_column = std::move(bodies);
  columns.bodies = markers.people;
  return place_named_joints(columns, context) ? std::optional(std::move(columns)) : std::nullopt;
}

// Vicon and data frames write the joints' names in one row, and x y z in the next. A third row may
// give units, or name the index. Vicon has its rate alone on the row above the names.
std::optional<TableColumns> names_over_axes(PreviewRows rows, std::size_t axes_row, char separator,
                                            const TableContext& context) {
  auto headings = cell_texts(rows[axes_row], separator, context);
  if (axes_row == 0 || std::ranges::count_if(headings, is_x) < 2) return std::nullopt;
  auto names = cell_texts(rows[axes_row - 1], separator, context);
  names.resize(headings.size());
  HeaderRow below;
  if (axes_row + 1 < rows.size()) below = cell_texts(rows[axes_row + 1], separator, context);
  if (std::ranges::any_of(below, [](const auto& cell) { return number_in(cell).has_value(); }))
    below.clear();
  const std::size_t header_rows = axes_row + (below.empty() ? 1 : 2);
  below.resize(headings.size());
  double metres = 0;
  for (std::size_t column = 0; column < headings.size(); ++column) {
    auto& heading = headings[column];
    if (heading.empty()) heading = below[column].empty() ? names[column] : below[column];
    if (is_x(heading) && names[column].empty()) return std::nullopt;
    if (is_x(heading) && metres == 0) metres = metres_in_stated(below[column]);
    // Beside its joint centres, a gait model has angles, forces, moments and powers.
    if (!is_x(heading) || is_one_of(letters_of(below[column]), "deg n nmm nm w nkg nmmkg wkg"))
      names[column].clear();
  }
  const bool of_vicon = axes_row > 1 && std::ranges::count(headings, "subframe", letters_of) > 0;
  auto columns = columns_under_labels(std::move(headings), names, separator, header_rows, context);
  if (!columns) return std::nullopt;
  columns->space.metres = metres;
  if (of_vicon && !context.is_of_first_release()) columns->space.usual_up = "z";
  Cells rate;
  if (of_vicon) rate.split(rows[axes_row - 2], separator);
  if (rate.filled() == 1) columns->rate = rate.number(0).value_or(0);
  return columns;
}

// Motive and Qualisys start with settings, each followed by its value.
std::string stated_setting(PreviewRows above, std::string_view name, char separator,
                           const TableContext& context) {
  for (const auto row : above) {
    const auto cells = cell_texts(row, separator, context);
    const auto found = std::ranges::find(cells, name, letters_of);
    if (cells.end() - found > 1) return found[1];
  }
  return {};
}

// Qualisys lists its markers in one row. The next may give their types, and then may come a header.
std::optional<TableColumns> qualisys_columns(PreviewRows rows, std::size_t names_row,
                                             char separator, const TableContext& context) {
  const auto names = cell_texts(rows[names_row], separator, context);
  std::size_t first = names_row + 1;
  std::size_t widest = 0;
  for (std::size_t row = first; row < rows.size(); ++row) {
    const auto cells = cell_texts(rows[row], separator, context);
    widest = std::max(widest, cells.size());
    if (row == first && std::ranges::any_of(cells, [](const std::string& cell) {
          return letters_of(cell) == "trajectorytypes" || lower_case(cell).ends_with('x');
        }))
      ++first;
  }
  const std::size_t width = 3 * (names.size() - 1);
  const bool is_timed = widest == width + 2;
  if (!is_timed && widest != width) return std::nullopt;
  HeaderRow headings = is_timed ? HeaderRow{"frame", "time_s"} : HeaderRow();
  HeaderRow labels(headings.size());
  for (const auto& name : std::span(names).subspan(1)) {
    headings.insert(headings.end(), {"x", "y", "z"});
    labels.insert(labels.end(), {name, "", ""});
  }
  auto columns = columns_under_labels(std::move(headings), labels, separator, first, context);
  if (!columns) return std::nullopt;
  columns->form = "Qualisys";
  columns->space.usual_up = "z";
  columns->space.metres = metres_in_stated("mm");
  const auto rate = stated_setting(rows.first(names_row), "frequency", separator, context);
  columns->rate = number_in(rate).value_or(0);
  return columns;
}

// The bones, if a skeleton was solved; else the kind of point that there are most of.
std::string motive_type_to_read(const HeaderRow& types, const HeaderRow& labels) {
  std::map<std::string, int> counts;
  for (std::size_t column = 0; column < labels.size(); ++column) {
    if (!labels[column].empty() && !is_unidentified_marker(labels[column]))
      ++counts[letters_of(types[column])];
  }
  if (counts.empty() || counts.contains("bone")) return "bone";
  const auto weight = [](const auto& kind) {
    return std::pair(kind.second, kind.first == "marker");
  };
  return std::ranges::max_element(counts, {}, weight)->first;
}

}  // namespace

std::optional<TableColumns> stacked_columns(PreviewRows rows, std::size_t row, char separator,
                                            const TableContext& context) {
  const auto cells = cell_texts(rows[row], separator, context);
  if (cells.size() > 2 && is_one_of(letters_of(cells[0]), "scorer individuals bodyparts")) {
    if (auto columns = deeplabcut_columns(rows, row, separator, context)) return columns;
  }
  if (cells.size() > 1 && letters_of(cells[0]) == "markernames" && !context.is_of_first_release()) {
    if (auto columns = qualisys_columns(rows, row, separator, context)) return columns;
  }
  return names_over_axes(rows, row, separator, context);
}

bool is_row_of_motive_types(const std::vector<std::string>& cells) {
  const auto types = std::ranges::count_if(cells, [](const std::string& cell) {
    return is_one_of(letters_of(cell), "bone marker rigidbody bonemarker rigidbodymarker");
  });
  return types >= 3 && 2 * types > std::ssize(cells) - std::ranges::count(cells, "");
}

// Rows of types, names, ids, perhaps parents, and Rotation or Position; then Frame, Time, X, Y, …
std::optional<TableColumns> motive_columns(PreviewRows rows, std::size_t types_row, char separator,
                                           const TableContext& context) {
  std::vector<HeaderRow> header;
  while (header.size() < 3 || std::ranges::none_of(header.back(), is_x)) {
    if (types_row + header.size() == rows.size()) return std::nullopt;
    header.push_back(cell_texts(rows[types_row + header.size()], separator, context));
  }
  const auto setting = [&](std::string_view name) {
    return stated_setting(rows.first(types_row), name, separator, context);
  };
  const std::size_t width = std::ranges::max(header, {}, &HeaderRow::size).size();
  for (auto& row : header) row.resize(width);
  const HeaderRow& types = header[0];
  HeaderRow labels = header[1];
  HeaderRow& headings = header.back();
  const auto is_axis = [&](std::size_t column) {
    return is_one_of(lower_case(headings[column]), "x y z w");
  };
  for (std::size_t column = 0; column < width; ++column) {
    if (!is_axis(column) || letters_of(header.end()[-2][column]) == "rotation")
      labels[column].clear();
  }
  const std::string type = motive_type_to_read(types, labels);
  for (std::size_t column = 0; column < width; ++column) {
    if (letters_of(types[column]) != type) labels[column].clear();
    if (labels[column].empty() && is_axis(column)) headings[column].clear();
  }
  if (type == "bone" && letters_of(setting("coordinatespace")) == "local") {
    fail("{}: each bone's position is relative to its parent; export it with Use World Coordinates",
         context.shown);
  }
  auto columns =
      columns_under_labels(headings, labels, separator, types_row + header.size(), context);
  if (!columns) {
    fail("{}: this export of Motive has no positions of bones or of labelled markers",
         context.shown);
  }
  columns->form = "Motive";
  columns->space.usual_up = "y";
  columns->space.metres = metres_in_stated(setting("lengthunits"));
  return columns;
}

}  // namespace skelkern
