#include "formats/lines/json_line.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "codecs/text/clock.hpp"
#include "codecs/text/json_nan.hpp"
#include "codecs/text/words.hpp"
#include "formats/lines/json_bodies.hpp"
#include "formats/tables/roles.hpp"

namespace skelkern {
namespace {

void read_line_fields(const JsonTree& object, const std::vector<std::string>& choices,
                      JsonLine& line) {
  std::vector<std::string> keys;
  for (auto field = object.begin(); field != object.end(); ++field) {
    if (!field->is_structured()) keys.push_back(field.key());
    if (field->is_number()) line.others.emplace_back(field.key(), field->get<double>());
  }
  const ColumnRoles roles(keys, choices);
  const auto field_of = [&](Role role) {
    const int at = roles.find(role);
    return at < 0 ? nullptr : &object[line.keys.emplace_back(keys[at])];
  };
  FrameRow& row = line.row;
  if (const JsonTree* frame = field_of(Role::frame))
    row.frame = std::round(json_number(*frame, line.keys.back()));
  if (std::abs(row.frame) > 1e15) fail("the frame number {} is out of range", row.frame);
  if (const JsonTree* time = field_of(Role::time)) {
    row.time_is_clock = time->is_string();
    row.time = row.time_is_clock ? clock_seconds(time->get<std::string>()).value_or(NAN)
                                 : json_number(*time, line.keys.back());
    row.time_unit = roles[roles.find(Role::time)].seconds;
  }
  for (const Role role : text_roles) {
    if (const JsonTree* text = field_of(role); text != nullptr && !text->is_null())
      row.texts[role] = json_text(*text);
  }
  if (roles.flags().empty()) return;
  std::string cells;
  for (const auto& key : keys) cells += csv_cell(json_text(object[key])) + ',';
  Cells flags;
  flags.split(cells, ',');
  row.texts[Role::label] = joined(raised_flags(flags, roles.flags(), keys), between_labels);
  for (const int flag : roles.flags()) line.keys.push_back(keys[flag]);
}

}  // namespace

void LineBody::split_flat(std::size_t each, std::size_t rated) {
  for (auto first = flat.begin(); first != flat.end();) {
    const auto last = first + static_cast<std::ptrdiff_t>(each + (joints.size() < rated ? 1 : 0));
    joints.push_back({.values = {first, last}});
    first = last;
  }
  flat.clear();
}

void LineBody::share_flat_among(std::size_t count, std::size_t most_each) {
  const std::size_t each = flat.size() / count;
  if (flat.size() % count == 0 && each >= 2 && each <= most_each) split_flat(each);
}

JsonLine json_frame(const JsonTree& tree, const std::vector<std::string>& choices) {
  JsonLine line;
  if (tree.is_object()) read_line_fields(tree, choices, line);
  auto bodies = json_bodies(tree);
  const auto has_content = [](const JsonTree& value) {
    return value.is_structured() && !value.empty();
  };
  const bool only_a_moment = !(std::isnan(line.row.frame) && std::isnan(line.row.time)) &&
                             std::none_of(tree.begin(), tree.end(), has_content);
  if (!bodies && !tree.empty() && !only_a_moment) {
    fail(
        R"(no joints were found; expected a line like {{"frame": 7, "joints": {{"nose": [x, y, z]}}}})");
  }
  line.bodies = std::move(bodies).value_or(std::vector<LineBody>(1));
  return line;
}

JsonLine parse_json_line(std::string_view text, const std::vector<std::string>& choices) {
  const auto tree = JsonTree::parse(as_strict_json(text), nullptr, false);
  if (tree.is_discarded()) fail("{} is not JSON; expected one frame on each line", excerpt(text));
  return json_frame(tree, choices);
}

}  // namespace skelkern
