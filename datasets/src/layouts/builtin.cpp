#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "layouts/sketch.hpp"
#include "skelkern/dataset.hpp"
#include "text/words.hpp"

namespace skelkern {
namespace {

constexpr std::string_view kinect_bones =
    "hip_center spine shoulder_center head, shoulder_center shoulder_* elbow_* wrist_* hand_*, "
    "hip_center hip_* knee_* ankle_* foot_*";
constexpr std::string_view kinect_limbs = "elbow_* hand_* knee_* foot_*";
constexpr std::string_view plain_limbs = "elbow_* wrist_* knee_* ankle_*";

const std::vector<Sketch>& sketches() {
  static const std::vector<Sketch> all{
      {.name = "kinect-v1",
       .joints = "hip_center spine shoulder_center head, shoulder_* elbow_* wrist_* hand_*, "
                 "hip_* knee_* ankle_* foot_*",
       .bones = kinect_bones,
       .centre = "hip_center",
       .limbs = kinect_limbs},
      {.name = "kinect-v2",
       .joints = "spine_base spine_mid neck head, shoulder_* elbow_* wrist_* hand_*, "
                 "hip_* knee_* ankle_* foot_*, spine_shoulder, hand_tip_* thumb_*",
       .bones = "spine_base spine_mid spine_shoulder neck head, "
                "spine_shoulder shoulder_* elbow_* wrist_* hand_* hand_tip_*, hand_* thumb_*, "
                "spine_base hip_* knee_* ankle_* foot_*",
       .centre = "spine_base",
       .limbs = kinect_limbs},
      {.name = "msr-action3d",
       .joints = "shoulder_*, shoulder_center spine, hip_*, hip_center, elbow_*, wrist_*, hand_*, "
                 "knee_*, ankle_*, foot_*, head",
       .bones = kinect_bones,
       .centre = "hip_center",
       .limbs = kinect_limbs},
      {.name = "florence3d",
       .joints = "head neck spine, shoulder_* elbow_* wrist_*, hip_* knee_* ankle_*",
       .bones = "spine neck head, neck shoulder_* elbow_* wrist_*, spine hip_* knee_* ankle_*",
       .centre = "spine",
       .limbs = plain_limbs},
  };
  return all;
}

}  // namespace

std::vector<std::string> layout_names() {
  std::vector<std::string> names;
  for (const auto& sketch : sketches()) names.emplace_back(sketch.name);
  return names;
}

LayoutPtr builtin_layout(std::string_view name) {
  static const auto layouts = [] {
    std::map<std::string, LayoutPtr> made;
    for (const auto& sketch : sketches()) made[letters_of(sketch.name)] = make_layout(draw(sketch));
    return made;
  }();
  const auto found = layouts.find(letters_of(name));
  if (found == layouts.end()) {
    fail<UsageError>("there is no layout {}; expected one of {}, or a TOML file", excerpt(name),
                     joined(layout_names()));
  }
  return found->second;
}

}  // namespace skelkern
