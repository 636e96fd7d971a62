#include "skelkern/layout.hpp"

#include <algorithm>
#include <map>

#include "base/fail.hpp"

namespace skelkern {
namespace {

constexpr int most_joints = 4096;

std::string twin_name(const std::string& joint) {
  if (joint.ends_with("_left")) return joint.substr(0, joint.size() - 4) + "right";
  if (joint.ends_with("_right")) return joint.substr(0, joint.size() - 5) + "left";
  return joint;
}

std::vector<int> twins_by_name(const Layout& layout, const std::map<std::string, int>& places) {
  std::vector<int> mirror;
  for (const auto& joint : layout.joints) {
    const auto twin = places.find(twin_name(joint));
    if (twin == places.end()) return {};
    mirror.push_back(twin->second);
  }
  return mirror;
}

void check_indices(const Layout& layout, std::string_view role, const std::vector<int>& joints,
                   int lowest = 0) {
  for (const int joint : joints) {
    if (joint >= lowest && joint < layout.size()) continue;
    fail("layout {}: `{}` names joint {}, but there are {}", layout.name, role, joint,
         layout.size());
  }
}

void check_bones(const Layout& layout) {
  if (layout.parents.size() != layout.joints.size()) {
    fail("layout {}: `parents` needs an entry for each joint", layout.name);
  }
  check_indices(layout, "parents", layout.parents, -1);
  for (int joint = 0; joint < layout.size(); ++joint) {
    int steps = 0;
    for (int at = joint; at >= 0; at = layout.parents[at]) {
      if (++steps <= layout.size()) continue;
      fail("layout {}: the bones above {} form a loop", layout.name, layout.joints[joint]);
    }
  }
}

void check_mirror(const Layout& layout) {
  if (layout.mirror.empty()) return;
  if (layout.mirror.size() != layout.joints.size()) {
    fail("layout {}: `mirror` needs an entry for each joint", layout.name);
  }
  check_indices(layout, "mirror", layout.mirror);
  for (int joint = 0; joint < layout.size(); ++joint) {
    if (layout.mirror[layout.mirror[joint]] == joint) continue;
    fail("layout {}: {} is not the twin of its twin", layout.name, layout.joints[joint]);
  }
}

}  // namespace

LayoutPtr make_layout(Layout layout) {
  if (layout.axes != 2 && layout.axes != 3) {
    fail("layout {}: {} axes; expected 2 or 3", layout.name, layout.axes);
  }
  if (layout.joints.empty() || layout.joints.size() > most_joints) {
    fail("layout {}: {} joints; expected 1 to {}", layout.name, layout.joints.size(), most_joints);
  }
  std::map<std::string, int> places;
  for (int joint = 0; joint < layout.size(); ++joint) {
    auto& name = layout.joints[joint] = canonical_joint_name(layout.joints[joint]);
    if (name.empty()) fail("layout {}: joint {} has no name", layout.name, joint);
    if (!places.emplace(name, joint).second)
      fail("layout {}: two joints are named {}", layout.name, name);
  }
  if (layout.parents.empty()) layout.parents.assign(layout.joints.size(), -1);
  if (layout.mirror.empty()) layout.mirror = twins_by_name(layout, places);
  check_bones(layout);
  check_mirror(layout);
  check_indices(layout, "centre", layout.centre);
  check_indices(layout, "left", layout.left);
  check_indices(layout, "right", layout.right);
  check_indices(layout, "limbs", layout.limbs);
  check_indices(layout, "detail", layout.detail);
  return std::make_shared<const Layout>(std::move(layout));
}

LayoutPtr select_joints(const Layout& layout, const std::vector<int>& joints) {
  check_indices(layout, "selection", joints);
  std::vector<int> place(layout.joints.size(), -1);
  for (std::size_t i = 0; i < joints.size(); ++i) place[joints[i]] = static_cast<int>(i);
  const auto kept = [&](const std::vector<int>& role) {
    std::vector<int> places;
    for (const int joint : role) {
      if (place[joint] >= 0) places.push_back(place[joint]);
    }
    return places;
  };

  Layout part{.name = layout.name, .axes = layout.axes, .scores = layout.scores};
  for (const int joint : joints) {
    int parent = layout.parents[joint];
    while (parent >= 0 && place[parent] < 0) parent = layout.parents[parent];
    part.joints.push_back(layout.joints[joint]);
    part.parents.push_back(parent < 0 ? -1 : place[parent]);
    if (!layout.mirror.empty()) part.mirror.push_back(place[layout.mirror[joint]]);
  }
  if (std::count(part.mirror.begin(), part.mirror.end(), -1) > 0) part.mirror.clear();
  part.centre = kept(layout.centre);
  part.limbs = kept(layout.limbs);
  part.detail = kept(layout.detail);
  // The two sides only give a heading as matched pairs.
  for (std::size_t i = 0; i < std::min(layout.left.size(), layout.right.size()); ++i) {
    if (place[layout.left[i]] < 0 || place[layout.right[i]] < 0) continue;
    part.left.push_back(place[layout.left[i]]);
    part.right.push_back(place[layout.right[i]]);
  }
  return make_layout(std::move(part));
}

}  // namespace skelkern
