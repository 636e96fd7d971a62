#include "formats/lines/json_bodies.hpp"

#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "base/unicode.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/words.hpp"
#include "formats/estimators/whole_body.hpp"
#include "skelkern/known_layouts.hpp"

// NOLINTBEGIN(misc-no-recursion): the depth is bounded
namespace skelkern {
namespace {

constexpr int deepest_bodies = 12;
constexpr std::size_t fewest_in_pose = 3;
constexpr std::string_view words_for_joints =
    "joints landmarks landmark keypoints points coordinates positions jointpositions skeleton pose "
    "poselandmarks poseworldlandmarks worldlandmarks handlandmarks multihandlandmarks keypoints2d "
    "keypoints3d posekeypoints2d posekeypoints3d";
constexpr std::string_view words_for_people = "people persons bodies skeletons poses hands";
constexpr std::string_view words_for_point = "position point location coordinates coords";
constexpr std::string_view words_for_scores =
    "score scores conf confs confidence confidences keypointscore keypointscores keypointsconf";
constexpr std::array<std::string_view, 2> words_for_hands{
    "lefthand handleft lefthandlandmarks lefthandkeypoints",
    "righthand handright righthandlandmarks righthandkeypoints"};

const JsonTree* field_among(const JsonTree& object, std::string_view words) {
  for (auto field = object.begin(); field != object.end(); ++field) {
    if ((field->is_structured() || field->is_null()) && is_one_of(letters_of(field.key()), words))
      return &*field;
  }
  return nullptr;
}

bool is_bare_point(const JsonTree& tree) {
  return tree.is_object()
             ? (tree.contains("x") && !has_list_for_each_axis(tree)) || tree.contains("X")
             : tree.is_array() && tree.size() >= 2 && tree.size() <= 5 &&
                   (tree[0].is_number() || tree[0].is_null()) && !tree.back().is_structured();
}

void put_joint_value(LineJoint& joint, int which, double value) {
  if (which == confidence_value) {
    joint.confidence = value;
    return;
  }
  joint.values.resize(std::max<std::size_t>(joint.values.size(), which + 1), NAN);
  joint.values[which] = value;
  joint.names_axes = true;
}

// Which of a joint's values a key names, or −1. A file repeats a few keys millions of times.
int value_under(const std::string& key) {
  constexpr std::size_t most_remembered = 64;
  thread_local std::map<std::string, int> known;
  if (const auto found = known.find(key); found != known.end()) return found->second;
  if (known.size() == most_remembered) known.clear();
  const auto value = joint_value_in(key);
  return known[key] = value && value->joint.empty() ? value->value : -1;
}

void read_joint_fields(const JsonTree& tree, LineJoint& joint) {
  const std::string what = joint.name.empty() ? "a coordinate" : joint.name;
  if (tree.is_array()) {
    for (const auto& value : tree) joint.values.push_back(json_number(value, what));
  }
  if (!tree.is_object()) return;
  for (auto field = tree.begin(); field != tree.end(); ++field) {
    if (field->is_string() && is_one_of(field.key(), "name joint part")) {
      joint.name = field->get<std::string>();
    } else if (field->is_number_unsigned() &&
               is_one_of(letters_of(field.key()), "id idx index landmarkid landmarkindex")) {
      if (joint.name.empty()) joint.name = field->dump();
    } else if (const int value = value_under(field.key()); value >= 0) {
      put_joint_value(joint, value, json_number(*field, what));
    }
  }
}

// MediaPipe's tutorials make each landmark [id, x, y].
bool joints_start_with_numbers(const JsonTree& list) {
  constexpr std::size_t fewest_numbered = 9;
  if (list.size() < fewest_numbered || !list[0].is_array() || list[0].size() < 3) return false;
  for (std::size_t joint = 0; joint < list.size(); ++joint) {
    if (!list[joint].is_array() || list[joint].empty() || list[joint][0] != joint) return false;
  }
  return true;
}

LineBody listed_body(const JsonTree& list) {
  check_limit("a list", list.size(), limits::columns, "values");
  LineBody body;
  const bool flat =
      std::any_of(list.begin(), list.end(), [](const JsonTree& item) { return item.is_number(); });
  const bool numbered = joints_start_with_numbers(list);
  for (const auto& item : list) {
    if (numbered) {
      body.joints.push_back(json_joint(JsonTree(item.begin() + 1, item.end()), ""));
    } else if (flat) {
      body.flat.push_back(json_number(item, "a coordinate"));
    } else if (item.is_array() && item.size() == 5 && may_have_presence(list.size())) {
      body.joints.push_back(json_joint(JsonTree(item.begin(), item.end() - 1), ""));
    } else {
      body.joints.push_back(json_joint(item, ""));
    }
  }
  const auto is_in_place = [&](const LineJoint& joint) {
    return joint.name == std::to_string(&joint - body.joints.data());
  };
  // Numbers say nothing if they only count, or are all the body's own.
  const auto differ = [](const LineJoint& a, const LineJoint& b) { return a.name != b.name; };
  if (std::ranges::all_of(body.joints, is_in_place) ||
      (body.joints.size() > 1 &&
       std::ranges::adjacent_find(body.joints, differ) == body.joints.end())) {
    for (LineJoint& joint : body.joints) joint.name.clear();
  }
  return body;
}

LineBody body_of_axes(const JsonTree& object) {
  check_limit("a list", object["x"].size(), limits::joints, "joints");
  LineBody body{std::vector<LineJoint>(object["x"].size())};
  for (auto field = object.begin(); field != object.end(); ++field) {
    const auto value = joint_value_in(field.key());
    if (!value || !value->joint.empty()) continue;
    if (!field->is_array() || field->size() != body.joints.size())
      fail("{} is no list of {} numbers, as x is", excerpt(field.key()), body.joints.size());
    for (std::size_t joint = 0; joint < body.joints.size(); ++joint)
      put_joint_value(body.joints[joint], value->value, json_number((*field)[joint], field.key()));
  }
  if (!object.contains("y")) fail("there is a list of x, but none of y");
  return body;
}

// Fields such as "nose": [x, y, z], or "nose_x": x. Among `only_joints`, nothing is passed over.
LineBody named_body(const JsonTree& object, bool only_joints) {
  check_limit("an object", object.size(), limits::columns, "fields");
  LineBody body;
  std::map<std::string, std::size_t> places;
  for (auto field = object.begin(); field != object.end(); ++field) {
    const auto value = field->is_structured() ? std::nullopt : joint_value_in(field.key());
    if (value && value->evident && !value->joint.empty()) {
      const auto [place, added] = places.try_emplace(value->joint, body.joints.size());
      if (added) body.joints.push_back({value->joint});
      put_joint_value(body.joints[place->second], value->value, json_number(*field, field.key()));
    } else if (only_joints || (is_like_joint(*field) && may_name_joint(field.key()))) {
      body.joints.push_back(json_joint(*field, field.key()));
    }
  }
  return body;
}

// Whether a list is of one body's joints, or of their numbers, and not of several bodies.
bool lists_joints(const JsonTree& list) {
  const auto first =
      std::find_if(list.begin(), list.end(), [](const JsonTree& item) { return !item.is_null(); });
  return first == list.end() || !first->is_structured() || is_like_joint(*first);
}

bool is_pose(const JsonTree& tree) {
  std::size_t values = 0;  // in quarters of a joint
  for (auto item = tree.begin(); item != tree.end() && values < 4 * fewest_in_pose; ++item) {
    if (is_like_joint(*item)) {
      values += tree.is_array() || may_name_joint(item.key()) ? 4 : 0;
    } else if (tree.is_array() && item->is_structured()) {
      return false;
    } else if (item->is_number()) {
      const auto value = tree.is_array() ? std::nullopt : joint_value_in(item.key());
      values += tree.is_array() ? 1 : value && value->evident && !value->joint.empty() ? 2 : 0;
    }
  }
  return values >= 4 * fewest_in_pose;
}

std::size_t poses_below(const JsonTree& tree, int depth) {
  if (!tree.is_structured() || depth > deepest_bodies) return 0;
  if (tree.is_array() && is_pose(tree)) return 1;
  const auto is_numbered = [](const auto& field) {
    return !field.key().empty() && field.key().back() >= '0' && field.key().back() <= '9';
  };
  const bool is_list =
      tree.is_array() || std::all_of(tree.items().begin(), tree.items().end(), is_numbered);
  std::size_t count = 0;
  for (const auto& item : tree) {
    const std::size_t own = poses_below(item, depth + 1);
    count = is_list ? count + own : std::max(count, own);
  }
  return count == 0 && is_pose(tree) ? 1 : count;
}

// A list of confidences beside a body's joints.
void rate_joints(LineBody& body, const JsonTree& scores) {
  if (!scores.is_array() || scores.empty()) return;
  body.share_flat_among(scores.size(), 3);
  if (body.joints.size() != scores.size()) return;
  for (std::size_t joint = 0; joint < scores.size(); ++joint) {
    if (scores[joint].is_number()) body.joints[joint].confidence = scores[joint].get<double>();
  }
}

using Bodies = std::optional<std::vector<LineBody>>;
Bodies bodies_below(const JsonTree& tree, int depth);

std::vector<LineBody> bodies_of_people(const JsonTree& people, int depth) {
  check_limit("a frame", people.size(), limits::people, "people");
  std::vector<LineBody> bodies;
  for (const auto& person : people) {
    for (auto& body : bodies_below(person, depth + 1).value_or(std::vector<LineBody>()))
      bodies.push_back(std::move(body));
  }
  check_limit("a frame", bodies.size(), limits::people, "people");
  return bodies;
}

// Two trackers, run side by side, give a pose and a list of hands. Each goes to the nearer wrist.
std::array<const JsonTree*, 2> hands_by_wrists(const JsonTree& hands, const JsonTree& pose,
                                               int depth) {
  constexpr std::size_t left_wrist = 15;
  const auto x_of = [&](const JsonTree& part, std::size_t joint) -> double {
    const auto bodies = bodies_below(part, depth + 1).value_or(std::vector<LineBody>());
    const bool has_it = !bodies.empty() && joint < bodies[0].joints.size() &&
                        !bodies[0].joints[joint].values.empty();
    return has_it ? bodies[0].joints[joint].values[0] : NAN;
  };
  static const JsonTree unseen;
  std::array sides{&unseen, &unseen};
  if (!hands.is_array() || hands.empty()) return sides;
  const auto lead_of_left = [&](const JsonTree& hand) {
    return std::abs(x_of(hand, 0) - x_of(pose, left_wrist + 1)) -
           std::abs(x_of(hand, 0) - x_of(pose, left_wrist));
  };
  sides = {&hands.front(), hands.size() > 1 ? &hands[1] : &unseen};
  if (lead_of_left(hands[0]) < (hands.size() > 1 ? lead_of_left(hands[1]) : 0))
    std::swap(sides[0], sides[1]);
  return sides;
}

// MediaPipe Holistic lists the pose and each hand apart. A part that is unseen keeps its joints.
Bodies body_of_parts(const JsonTree& object, int depth) {
  std::array parts{field_among(object, words_for_joints), field_among(object, words_for_hands[0]),
                   field_among(object, words_for_hands[1])};
  if (const JsonTree* hands = field_among(object, "hands"); hands != nullptr && parts[0] != nullptr)
    std::ranges::copy(hands_by_wrists(*hands, *parts[0], depth), parts.begin() + 1);
  const auto is_point = [](const JsonTree* part) {
    return part != nullptr && is_like_joint(*part);
  };
  if ((parts[1] == nullptr && parts[2] == nullptr) || is_point(parts[1]) || is_point(parts[2]))
    return std::nullopt;
  static const LayoutPtr layout = builtin_layout("mediapipe-pose-hands");
  const std::size_t pose_joints = layout->joints.size() - 2 * hand_joints;
  LineBody whole;
  auto name = layout->joints.begin();
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const std::size_t joints = part == 0 ? pose_joints : hand_joints;
    const auto own = parts[part] != nullptr ? bodies_below(*parts[part], depth + 1) : std::nullopt;
    LineBody body = own && !own->empty() ? own->front() : LineBody();
    body.share_flat_among(joints);
    if (!body.flat.empty() || (!body.joints.empty() && body.joints.size() != joints)) {
      fail("a body in parts, one of which has {} joints or values; expected MediaPipe's {} joints",
           body.joints.size() + body.flat.size(), joints);
    }
    body.joints.resize(joints);
    for (LineJoint& joint : body.joints) {
      joint.name = *name++;
      if (part > 0 || parts[0] != nullptr) whole.joints.push_back(std::move(joint));
    }
  }
  return {{whole}};
}

// {"person_0": …, "person_1": …}, or by their ids alone.
bool numbers_people(const JsonTree& object) {
  return !object.empty() &&
         std::all_of(object.items().begin(), object.items().end(), [](const auto& field) {
           const auto key = letters_of(field.key());
           const auto stem = key.substr(0, key.find_first_of("0123456789"));
           return stem != key && poses_in(field.value()) == 1 &&
                  (stem.empty() || is_one_of(stem, "person body id track trackid hand"));
         });
}

Bodies bodies_in_object(const JsonTree& object, int depth) {
  if (auto whole = body_of_parts(object, depth)) return whole;
  if (const JsonTree* people = field_among(object, words_for_people);
      people != nullptr && (!people->empty() || field_among(object, words_for_joints) == nullptr))
    return bodies_of_people(*people, depth);
  if (has_list_for_each_axis(object)) return {{body_of_axes(object)}};
  const JsonTree* joints = field_among(object, words_for_joints);
  if (joints == nullptr) {
    if (LineBody body = named_body(object, false); !body.joints.empty()) return {{body}};
    const auto has_poses = [](const JsonTree& field) { return poses_in(field) > 0; };
    if (object.contains("frames") && poses_in(object["frames"]) > 1) return std::nullopt;
    if (object.contains("xy") && has_poses(object["xy"]))  // Ultralytics has `xyn` beside it
      return bodies_below(object["xy"], depth + 1);
    if (numbers_people(object)) return bodies_of_people(object, depth);
    if (std::count_if(object.begin(), object.end(), has_poses) != 1) return std::nullopt;
    return bodies_below(*std::find_if(object.begin(), object.end(), has_poses), depth + 1);
  }
  const bool names_them = joints->is_object() && !has_list_for_each_axis(*joints) &&
                          field_among(*joints, words_for_joints) == nullptr;
  auto bodies = names_them ? Bodies{{named_body(*joints, true)}} : bodies_below(*joints, depth + 1);
  if (const JsonTree* scores = field_among(object, words_for_scores); bodies && scores != nullptr) {
    const bool for_each = scores->is_array() && scores->size() == bodies->size();
    for (std::size_t body = 0; body < bodies->size(); ++body)
      rate_joints((*bodies)[body], for_each ? (*scores)[body] : *scores);
  }
  return bodies;
}

Bodies bodies_below(const JsonTree& tree, int depth) {
  check_limit("a frame", depth, deepest_bodies, "levels of nesting");
  if (tree.is_object()) return bodies_in_object(tree, depth);
  if (!tree.is_array() && !tree.is_null())
    fail("a JSON {}; expected an object or a list of joints", tree.type_name());
  return lists_joints(tree) ? std::vector{listed_body(tree)} : bodies_of_people(tree, depth);
}

}  // namespace

bool has_list_for_each_axis(const JsonTree& object) {
  return object.contains("x") && object["x"].is_array();
}

bool is_like_joint(const JsonTree& tree) {
  if (is_bare_point(tree)) return true;
  const JsonTree* point = tree.is_object() ? field_among(tree, words_for_point) : nullptr;
  return point != nullptr && is_bare_point(*point) &&
         field_among(tree, "keypoints joints") == nullptr;
}

bool may_name_joint(std::string_view key) {
  return joint_value_in(std::string(key) + "_x").has_value();
}

bool announces_bodies(std::string_view key) {
  const auto word = letters_of(key);
  return is_one_of(word, words_for_joints) || is_one_of(word, words_for_people);
}

bool announces_hand(std::string_view key) {
  const auto word = letters_of(key);
  return is_one_of(word, words_for_hands[0]) || is_one_of(word, words_for_hands[1]);
}

bool announces_scores(std::string_view key) { return is_one_of(letters_of(key), words_for_scores); }

std::size_t poses_in(const JsonTree& tree) { return poses_below(tree, 0); }

double json_number(const JsonTree& value, std::string_view what) {
  if (value.is_null()) return NAN;
  if (const auto number = value.is_string() ? number_in(value.get<std::string>()) : std::nullopt)
    return *number;
  if (!value.is_number())
    fail("{} is a JSON {}; expected a number", excerpt(what), value.type_name());
  return value.get<double>();
}

std::string json_text(const JsonTree& value) {
  return value.is_string() ? composed(value.get<std::string>())
         : value.is_null() ? ""
                           : value.dump();
}

LineJoint json_joint(const JsonTree& tree, std::string name) {
  LineJoint joint{std::move(name)};
  if (tree.is_null()) return joint;
  read_joint_fields(tree, joint);
  if (tree.is_object() && joint.values.empty()) {
    if (const JsonTree* point = field_among(tree, words_for_point))
      read_joint_fields(*point, joint);
  }
  if (joint.values.size() < 2 || joint.values.size() > 4)
    fail("a joint has {} values; expected [x, y, z] or {{\"x\": …, \"y\": …}}",
         joint.values.size());
  return joint;
}

Bodies json_bodies(const JsonTree& tree) { return bodies_below(tree, 0); }

}  // namespace skelkern
// NOLINTEND(misc-no-recursion)
