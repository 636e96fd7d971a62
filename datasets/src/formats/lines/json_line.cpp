#include "formats/lines/json_line.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/fail.hpp"
#include "base/unicode.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/clock.hpp"
#include "codecs/text/json_nan.hpp"
#include "codecs/text/words.hpp"
#include "formats/tables/roles.hpp"

namespace skelkern {
namespace {

using LineTree = nlohmann::json;

constexpr std::string_view words_for_joints =
    "joints landmarks keypoints points coordinates positions skeleton pose poselandmarks "
    "poseworldlandmarks worldlandmarks handlandmarks posekeypoints2d posekeypoints3d";
constexpr std::string_view words_for_people = "people persons bodies skeletons";

double line_number_in(const LineTree& value, std::string_view what) {
  if (value.is_null()) return NAN;
  if (!value.is_number())
    fail("{} is a JSON {}; expected a number", excerpt(what), value.type_name());
  return value.get<double>();
}

void put_joint_value(LineJoint& joint, int which, double value) {
  if (which == confidence_value) {
    joint.confidence = value;
    return;
  }
  joint.values.resize(std::max<std::size_t>(joint.values.size(), which + 1), NAN);
  joint.values[which] = value;
}

LineJoint line_joint_in(const LineTree& tree, std::string name) {
  LineJoint joint{std::move(name)};
  const std::string what = joint.name.empty() ? "a coordinate" : joint.name;
  if (tree.is_null()) return joint;
  if (tree.is_array()) {
    for (const auto& value : tree) joint.values.push_back(line_number_in(value, what));
  } else if (tree.is_object()) {
    for (auto field = tree.begin(); field != tree.end(); ++field) {
      if (field->is_string() && is_one_of(field.key(), "name joint part")) {
        joint.name = field->get<std::string>();
      } else if (const auto value = joint_value_in(field.key()); value && value->joint.empty()) {
        put_joint_value(joint, value->value, line_number_in(*field, what));
      }
    }
  }
  if (joint.values.size() < 2 || joint.values.size() > 4)
    fail("a joint has {} values; expected [x, y, z] or {{\"x\": …, \"y\": …}}",
         joint.values.size());
  return joint;
}

LineBody listed_body(const LineTree& list) {
  check_limit("a list", list.size(), limits::columns, "values");
  LineBody body;
  const bool flat =
      std::any_of(list.begin(), list.end(), [](const LineTree& item) { return item.is_number(); });
  for (const auto& item : list) {
    flat ? body.flat.push_back(line_number_in(item, "a coordinate"))
         : body.joints.push_back(line_joint_in(item, ""));
  }
  return body;
}

bool is_like_joint(const LineTree& tree) {
  return tree.is_object()
             ? tree.contains("x") || tree.contains("X")
             : tree.is_array() && tree.size() >= 2 && tree.size() <= 4 && tree[0].is_number();
}

// Fields such as "nose": [x, y, z], or "nose_x": x. Among `only_joints`, nothing is passed over.
LineBody named_body(const LineTree& object, bool only_joints) {
  check_limit("an object", object.size(), limits::columns, "fields");
  LineBody body;
  std::map<std::string, std::size_t> places;
  for (auto field = object.begin(); field != object.end(); ++field) {
    const auto value = field->is_structured() ? std::nullopt : joint_value_in(field.key());
    if (value && value->evident && !value->joint.empty()) {
      const auto [place, added] = places.try_emplace(value->joint, body.joints.size());
      if (added) body.joints.push_back({value->joint});
      put_joint_value(body.joints[place->second], value->value,
                      line_number_in(*field, field.key()));
    } else if (only_joints || is_like_joint(*field)) {
      body.joints.push_back(line_joint_in(*field, field.key()));
    }
  }
  return body;
}

const LineTree* field_among(const LineTree& object, std::string_view words) {
  for (auto field = object.begin(); field != object.end(); ++field) {
    if ((field->is_structured() || field->is_null()) && is_one_of(letters_of(field.key()), words))
      return &*field;
  }
  return nullptr;
}

LineBody line_body_in(const LineTree& tree) {
  if (tree.is_array()) return listed_body(tree);
  if (!tree.is_object())
    fail("a JSON {}; expected an object or a list of joints", tree.type_name());
  const LineTree* joints = field_among(tree, words_for_joints);
  if (joints == nullptr) return named_body(tree, false);
  return joints->is_object() ? named_body(*joints, true) : listed_body(*joints);
}

void read_line_fields(const LineTree& object, const std::vector<std::string>& choices,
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
  if (const LineTree* frame = field_of(Role::frame))
    row.frame = std::round(line_number_in(*frame, line.keys.back()));
  if (std::abs(row.frame) > 1e15) fail("the frame number {} is out of range", row.frame);
  if (const LineTree* time = field_of(Role::time)) {
    row.time_is_clock = time->is_string();
    row.time = row.time_is_clock ? clock_seconds(time->get<std::string>()).value_or(NAN)
                                 : line_number_in(*time, line.keys.back());
    row.time_unit = roles[roles.find(Role::time)].seconds;
  }
  for (const Role role : text_roles) {
    if (const LineTree* text = field_of(role); text != nullptr && !text->is_null())
      row.texts[role] = text->is_string() ? composed(text->get<std::string>()) : text->dump();
  }
}

}  // namespace

JsonLine parse_json_line(std::string_view text, const std::vector<std::string>& choices) {
  const auto tree = LineTree::parse(as_strict_json(text), nullptr, false);
  if (tree.is_discarded()) fail("{} is not JSON; expected one frame on each line", excerpt(text));
  JsonLine line;
  if (tree.is_object()) read_line_fields(tree, choices, line);
  if (const LineTree* people = tree.is_object() ? field_among(tree, words_for_people) : nullptr) {
    check_limit("a frame", people->size(), limits::people, "people");
    for (const auto& person : *people) line.bodies.push_back(line_body_in(person));
    return line;
  }
  line.bodies.push_back(line_body_in(tree));
  const bool says_nothing = tree.is_object() && line.bodies[0].joints.empty() &&
                            field_among(tree, words_for_joints) == nullptr;
  const auto is_structured = [](const LineTree& value) { return value.is_structured(); };
  const bool only_a_moment = !(std::isnan(line.row.frame) && std::isnan(line.row.time)) &&
                             std::none_of(tree.begin(), tree.end(), is_structured);
  if (says_nothing && !tree.empty() && !only_a_moment) {
    fail(
        R"(no joints were found; expected a line like {{"frame": 7, "joints": {{"nose": [x, y, z]}}}})");
  }
  return line;
}

}  // namespace skelkern
