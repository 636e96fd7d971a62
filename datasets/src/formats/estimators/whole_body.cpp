#include "formats/estimators/whole_body.hpp"

#include <fmt/core.h>

#include "layouts/catalogue.hpp"
#include "skelkern/known_layouts.hpp"

namespace skelkern {
namespace {

constexpr int face_points = 68;

JointMap with_hands(Layout layout, int axes, bool guessed, std::string grounds) {
  add_hands(layout);
  layout.mirror.clear();
  layout.axes = axes;
  return whole_layout(make_layout(std::move(layout)), axes, {.guessed = {.layout = guessed}},
                      std::move(grounds));
}

void add_feet(Layout& layout) {
  for (const std::string side : {"_left", "_right"}) {
    for (const auto* part : {"big_toe", "small_toe", "heel"}) {
      layout.parents.push_back(layout.find("ankle" + side).value_or(-1));
      layout.joints.push_back(part + side);
    }
  }
}

}  // namespace

JointMap body_with_hands(const JointMap& body) {
  Layout layout = *body.layout;
  layout.name += "-hands";
  return with_hands(std::move(layout), body.layout->axes, body.space.guessed.layout,
                    body.grounds + "; with both hands");
}

std::size_t joints_of_body(std::size_t joints) {
  if (joints == 133 || joints == 136) return joints - face_points - 2 * hand_joints;
  if (joints == 68) return joints - 2 * hand_joints;
  return joints == hand_joints ? 0 : joints;
}

std::optional<JointMap> whole_body_of(std::size_t joints, int axes) {
  if (joints != 133 && joints != 136 && joints != 68) return std::nullopt;
  Layout layout = *builtin_layout(joints == 133 ? "coco-17" : "halpe-26");
  layout.name = fmt::format("{}-{}", joints == 133 ? "coco" : "halpe", joints);
  if (joints == 133) add_feet(layout);
  if (joints != 68) add_face(layout, face_points);
  auto grounds = layout.name + ", by their number; ‹layout› overrides";
  return with_hands(std::move(layout), axes, true, std::move(grounds));
}

}  // namespace skelkern
