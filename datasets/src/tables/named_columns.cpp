#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "tables/columns.hpp"
#include "text/words.hpp"

namespace skelkern {
namespace {

struct NamedJoint {
  std::string name{};
  int body = 0;
  JointColumns columns{};
  bool evident = false;
  int repeated = -1;  // a column that gives one of its axes a second time
};

bool has_position(const NamedJoint& joint) {
  return joint.columns.axes[0] >= 0 && joint.columns.axes[1] >= 0;
}

std::vector<NamedJoint> gather_joints(TableColumns& columns) {
  std::vector<NamedJoint> joints;
  std::map<std::pair<std::string, int>, std::size_t> places;
  for (int column = 0; column < static_cast<int>(columns.headings.size()); ++column) {
    const auto& heading = columns.headings[column];
    const auto value =
        columns.roles[column].role == Role::none ? joint_value_in(heading) : std::nullopt;
    if (!value) continue;
    const int body = columns.body_of_column.empty() ? 0 : columns.body_of_column[column];
    const auto [place, added] = places.emplace(std::pair(value->joint, body), joints.size());
    if (added) joints.push_back({value->joint, body});
    NamedJoint& joint = joints[place->second];
    const bool is_axis = value->value != confidence_value;
    int& slot = is_axis ? joint.columns.axes[value->value] : joint.columns.confidence;
    if (slot >= 0 && is_axis) joint.repeated = column;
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
    if (joint.repeated >= 0) {
      fail("{}: the header gives {} twice", shown, columns.title(joint.repeated));
    }
    const auto& axes = joint.columns.axes;
    for (int axis = 0; axis < columns.axes; ++axis) {
      if (axes[axis] >= 0) continue;
      const auto present = columns.title(*std::max_element(axes.begin(), axes.end()));
      fail("{}: the header has {} but no {} for that joint; --column skip={} leaves a column out",
           shown, present, "xyz"[axis], present);
    }
  }
}

// `score_wave`, unless it is the confidence of a joint named `wave`.
std::vector<std::string> take_scores(TableColumns& columns, const std::vector<NamedJoint>& joints) {
  std::vector<std::string> names;
  for (int column = 0; column < static_cast<int>(columns.headings.size()); ++column) {
    const auto& heading = columns.headings[column];
    if (heading.size() <= 6 || !has_shape(heading.substr(0, 6), "score_")) continue;
    if (std::any_of(joints.begin(), joints.end(), [&](const NamedJoint& joint) {
          const auto& axes = joint.columns.axes;
          return has_position(joint) && (joint.columns.confidence == column ||
                                         std::count(axes.begin(), axes.end(), column) > 0);
        })) {
      continue;
    }
    columns.scores.push_back(column);
    names.push_back(heading.substr(6));
  }
  return names;
}

void place_wide(TableColumns& columns, const std::vector<NamedJoint>& joints,
                const TableContext& context) {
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
  const bool is_long = columns.roles.find(Role::joint) >= 0 &&
                       std::any_of(joints.begin(), joints.end(), [](const NamedJoint& joint) {
                         return joint.name.empty() && has_position(joint);
                       });
  // In a wide table, a bare x and y are those of a box or of the whole body.
  std::erase_if(joints, [&](const NamedJoint& joint) { return joint.name.empty() != is_long; });
  const bool has_joints = std::any_of(joints.begin(), joints.end(), has_position);
  if (!has_joints && (scores.size() < 2 || columns.roles.find(Role::frame) < 0)) return false;
  const auto in_depth = std::count_if(joints.begin(), joints.end(), [](const NamedJoint& joint) {
    return has_position(joint) && joint.columns.axes[2] >= 0;
  });
  columns.axes = in_depth > 0 || !has_joints ? 3 : 2;
  if (has_joints) check_joints(joints, columns, context.shown);
  std::erase_if(joints, [](const NamedJoint& joint) { return !has_position(joint); });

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
