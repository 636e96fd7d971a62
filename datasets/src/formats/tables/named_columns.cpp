#include <algorithm>
#include <map>
#include <tuple>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/words.hpp"
#include "formats/tables/columns.hpp"
#include "formats/tables/hand_slots.hpp"
#include "formats/tables/repeated_joints.hpp"

namespace skelkern {
namespace {

struct NamedJoint {
  std::string name{};
  int body = 0;
  JointColumns columns{};
  bool evident = false;
  std::vector<std::pair<int, int>> twins{};  // columns that give one of its axes twice
};

bool has_position(const NamedJoint& joint) {
  return joint.columns.axes[0] >= 0 && joint.columns.axes[1] >= 0;
}

bool is_unnamed_point(const NamedJoint& joint) { return joint.name.empty() && has_position(joint); }

using JointValues = std::vector<std::optional<JointValue>>;

// Where a value is given in several frames of reference, one is kept: that with three axes, or
// else the unqualified one, or else the first.
void keep_one_reference(JointValues& values) {
  struct Reference {
    std::size_t order = 0;
    std::array<bool, 4> has{};
  };
  std::map<std::string, Reference> references;
  for (const auto& value : values) {
    if (!value || !value->evident) continue;
    references.emplace(value->reference, Reference{references.size()})
        .first->second.has[value->value] = true;
  }
  if (references.size() < 2) return;
  const auto rank = [&](const std::string& name) {
    const Reference& reference = references[name];
    return std::tuple{!(reference.has[0] && reference.has[2]), !name.empty(), reference.order};
  };
  std::map<std::pair<std::string, int>, std::string> best;
  for (const auto& value : values) {
    if (!value) continue;
    auto& kept =
        best.emplace(std::pair(value->joint, value->value), value->reference).first->second;
    if (rank(value->reference) < rank(kept)) kept = value->reference;
  }
  for (auto& value : values) {
    if (value && value->reference != best[{value->joint, value->value}]) value.reset();
  }
}

JointValues joint_values(const TableColumns& columns) {
  const bool verbatim = columns.own_form || columns.form == "DeepLabCut";
  JointValues values(columns.headings.size());
  for (std::size_t column = 0; column < values.size(); ++column) {
    if (columns.roles[column].role == Role::none)
      values[column] = joint_value_in(columns.headings[column], verbatim);
  }
  keep_one_reference(values);
  return values;
}

// A detector's `x1,y1,x2,y2` beside its keypoints are the corners of a box.
void drop_box_corners(std::vector<NamedJoint>& joints) {
  const auto is_bare = [](const NamedJoint& joint) { return number_in(joint.name).has_value(); };
  const auto is_corner = [](const NamedJoint& joint) {
    return is_one_of(joint.name, "1 2") && joint.columns.axes[2] < 0;
  };
  if (std::ranges::count_if(joints, is_bare) == 2 &&
      std::ranges::count_if(joints, is_corner) == 2 &&
      std::ranges::count_if(joints, has_position) > 2) {
    std::erase_if(joints, is_corner);
  }
}

// In `frame,id,x,y` nothing else could tell the rows of one frame apart.
void find_joint_column(TableColumns& columns, const std::vector<NamedJoint>& joints) {
  auto& roles = columns.roles;
  const auto points = std::ranges::count_if(joints, has_position);
  if (roles.has(Role::joint) || !roles.has_clock() || points == 0 ||
      std::ranges::count_if(joints, is_unnamed_point) < points)
    return;
  for (const auto word : split("name id idx index", ' ')) {
    for (std::size_t column = 0; column < columns.headings.size(); ++column) {
      const Role role = roles[column].role;
      if (letters_of(columns.headings[column]) == word &&
          (role == Role::none || (word == "index" && role == Role::skip && column > 0))) {
        return roles.set(column, Role::joint);
      }
    }
  }
}

std::vector<NamedJoint> gather_joints(TableColumns& columns) {
  const auto values = joint_values(columns);
  std::vector<NamedJoint> joints;
  std::map<std::pair<std::string, int>, std::size_t> places;
  for (int column = 0; column < std::ssize(columns.headings); ++column) {
    const auto& heading = columns.headings[column];
    const auto& value = values[column];
    if (!value) continue;
    const int body = columns.body_of_column.empty() ? 0 : columns.body_of_column[column];
    const auto [place, added] = places.emplace(std::pair(value->joint, body), joints.size());
    if (added) joints.push_back({value->joint, body});
    NamedJoint& joint = joints[place->second];
    const bool is_axis = value->value != confidence_value;
    int& slot = is_axis ? joint.columns.axes[value->value] : joint.columns.confidence;
    if (slot >= 0 && is_axis) joint.twins.emplace_back(slot, column);
    if (slot < 0) slot = column;
    joint.evident = joint.evident || (value->evident && is_axis);
    if (value->metres > 0) columns.space.metres = value->metres;
    if (lower_case(heading).find("visib") != std::string::npos) columns.space.usual_up = "-y";
  }
  return joints;
}

// A lost column must not pass for a joint that the file never had.
void check_joints(const std::vector<NamedJoint>& joints, const TableColumns& columns,
                  const std::string& shown) {
  for (const auto& joint : joints) {
    if (!joint.evident && !has_position(joint)) continue;
    const auto& axes = joint.columns.axes;
    for (int axis = 0; axis < columns.axes; ++axis) {
      if (axes[axis] >= 0) continue;
      const auto present = columns.title(*std::ranges::max_element(axes));
      fail("{}: the header has {} but no {} for that joint; ‹columns=skip={}› leaves a column out",
           shown, present, "xyz"[axis], present);
    }
  }
}

// `score_wave`, unless it is the confidence of a joint named `wave`.
std::vector<std::string> take_scores(TableColumns& columns, const std::vector<NamedJoint>& joints) {
  std::vector<std::string> names;
  for (int column = 0; column < std::ssize(columns.headings); ++column) {
    const auto& heading = columns.headings[column];
    if (heading.size() <= 6 || !has_shape(heading.substr(0, 6), "score_")) continue;
    const auto owns_it = [&](const NamedJoint& joint) {
      return has_position(joint) && (joint.columns.confidence == column ||
                                     std::ranges::count(joint.columns.axes, column) > 0);
    };
    if (std::ranges::any_of(joints, owns_it)) continue;
    columns.scores.push_back(column);
    names.push_back(heading.substr(6));
  }
  return names;
}

// Where the header repeats one set of joints, a row holds several people or several frames.
void share_out_joints(TableColumns& columns, std::vector<NamedJoint>& joints,
                      const TableContext& context) {
  using Kind = RepeatedJoints::Kind;
  constexpr int most_likely_people = 4;
  const int asked = context.options.frames_per_row;
  const auto& given = context.layouts.given().layout;
  std::vector<std::string> names;
  for (const auto& joint : joints) names.push_back(joint.name);
  const bool as_listed = columns.bodies > 1 || (given && given->find(names.front())) ||
                         context.options.layout == "plain";
  auto repeats = as_listed ? std::nullopt : find_repeated_joints(names);
  if (asked > 1 && !(repeats && repeats->count == asked)) {
    if (names.size() % asked != 0 || columns.bodies > 1) {
      fail("{}: {} joints in a row do not make the {} frames of ‹frames_per_row›", context.shown,
           names.size(), asked);
    }
    repeats = in_equal_sets(names, asked);
  }
  const bool clocked = columns.roles.has_clock();
  columns.space.guessed.frame_a_row = !repeats && !clocked && asked == 0;
  // Beside a clock, `f1` to `f5` are more likely fingers.
  if (!repeats || (repeats->kind == Kind::frames &&
                   (asked == 1 || (asked == 0 && clocked && names.front().starts_with("f_")))))
    return;
  const bool unsure = repeats->kind == Kind::unknown && asked == 0;
  const bool are_frames = asked > 1 || repeats->kind == Kind::frames ||
                          (unsure && !clocked && repeats->count > most_likely_people);
  if (!are_frames) check_limit(context.shown, repeats->count, limits::people, "people");
  (are_frames ? columns.frames : columns.bodies) = repeats->count;
  columns.space.guessed.people_in_row = unsure && !are_frames;
  for (std::size_t i = 0; i < joints.size(); ++i) {
    joints[i].name = repeats->names[i];
    joints[i].body = repeats->sets[i];
  }
}

void place_wide(TableColumns& columns, std::vector<NamedJoint> joints,
                const TableContext& context) {
  // A model of release 0.1.0 learnt from the slots as they come.
  if (!context.is_of_first_release()) {
    auto own = each_of(joints, [](const NamedJoint& joint) { return joint.name; });
    columns.hand_sides = settle_hand_slots(columns.headings, own);
    for (std::size_t i = 0; i < own.size(); ++i) joints[i].name = own[i];
  }
  if (!columns.own_form) share_out_joints(columns, joints, context);
  std::vector<std::string> names;
  std::map<std::string, std::size_t> order;
  for (const auto& joint : joints) {
    if (order.emplace(joint.name, names.size()).second)
      names.push_back(joint.name.empty() ? "point" : joint.name);
  }
  columns.map = context.layouts.by_names(names, columns.axes, context.shown);
  for (const auto& joint : joints) {
    const int place = columns.map.places[order[joint.name]];
    if (place >= 0) columns.points.push_back({joint.columns, place, joint.body});
  }
}

}  // namespace

bool place_named_joints(TableColumns& columns, const TableContext& context) {
  auto joints = gather_joints(columns);
  auto scores = take_scores(columns, joints);
  if (!columns.own_form) drop_box_corners(joints);
  find_joint_column(columns, joints);
  const bool is_long =
      columns.roles.has(Role::joint) && std::ranges::any_of(joints, is_unnamed_point);
  // In a wide table, a bare x and y are those of a box or of the whole body.
  std::erase_if(joints, [&](const NamedJoint& joint) { return joint.name.empty() != is_long; });
  const bool has_joints = std::ranges::any_of(joints, has_position);
  if (!has_joints && (scores.size() < 2 || !columns.roles.has(Role::frame))) return false;
  const auto is_deep = [](const NamedJoint& joint) {
    return has_position(joint) && joint.columns.axes[2] >= 0;
  };
  columns.axes = !has_joints || std::ranges::any_of(joints, is_deep) ? 3 : 2;
  if (has_joints) check_joints(joints, columns, context.shown);
  std::erase_if(joints, [](const NamedJoint& joint) { return !has_position(joint); });

  for (const auto& joint : joints)
    columns.twins.insert(columns.twins.end(), joint.twins.begin(), joint.twins.end());
  if (is_long) {
    columns.form = "long";
    columns.points = {{joints.front().columns}};
    columns.scores.clear();
    return true;
  }
  if (has_joints) place_wide(columns, joints, context);
  if (!scores.empty()) {
    Layout layout = has_joints ? *columns.map.layout : Layout{.name = "scores", .joints = {"none"}};
    layout.scores = std::move(scores);
    columns.map.layout = make_layout(std::move(layout));
  }
  return true;
}

}  // namespace skelkern
