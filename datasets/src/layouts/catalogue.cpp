#include "layouts/catalogue.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <mutex>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/text/words.hpp"
#include "layouts/sketch.hpp"
#include "skelkern/known_layouts.hpp"

namespace skelkern {
namespace {

constexpr std::string_view kinect_bones =
    "hip_center spine shoulder_center head, shoulder_center shoulder_* elbow_* wrist_* hand_*, "
    "hip_center hip_* knee_* ankle_* foot_*";
constexpr std::string_view kinect_limbs = "elbow_* hand_* knee_* foot_*";
constexpr std::string_view plain_limbs = "elbow_* wrist_* knee_* ankle_*";

constexpr std::array depth_camera_sketches{
    Sketch{.name = "kinect-v1",
           .joints = "hip_center spine shoulder_center head, shoulder_* elbow_* wrist_* hand_*, "
                     "hip_* knee_* ankle_* foot_*",
           .bones = kinect_bones,
           .centre = "hip_center",
           .limbs = kinect_limbs},
    Sketch{.name = "kinect-v2",
           .joints = "spine_base spine_mid neck head, shoulder_* elbow_* wrist_* hand_*, "
                     "hip_* knee_* ankle_* foot_*, spine_shoulder, hand_tip_* thumb_*",
           .bones = "spine_base spine_mid spine_shoulder neck head, "
                    "spine_shoulder shoulder_* elbow_* wrist_* hand_* hand_tip_*, hand_* thumb_*, "
                    "spine_base hip_* knee_* ankle_* foot_*",
           .centre = "spine_base",
           .limbs = kinect_limbs},
    Sketch{.name = "msr-action3d",
           .joints = "shoulder_*, shoulder_center spine, hip_*, hip_center, elbow_*, wrist_*, "
                     "hand_*, knee_*, ankle_*, foot_*, head",
           .bones = kinect_bones,
           .centre = "hip_center",
           .limbs = kinect_limbs},
    Sketch{.name = "utd-mhad",
           .joints = "head shoulder_center spine hip_center, shoulder_* elbow_* wrist_* hand_*, "
                     "hip_* knee_* ankle_* foot_*",
           .bones = kinect_bones,
           .centre = "hip_center",
           .limbs = kinect_limbs},
    Sketch{.name = "florence3d",
           .joints = "head neck spine, shoulder_* elbow_* wrist_*, hip_* knee_* ankle_*",
           .bones = "spine neck head, neck shoulder_* elbow_* wrist_*, spine hip_* knee_* ankle_*",
           .centre = "spine",
           .limbs = plain_limbs},
};

constexpr Sketch azure_sketch{
    .name = "azure-kinect",
    .joints =
        "pelvis spine_navel spine_chest neck, "
        "clavicle_* shoulder_* elbow_* wrist_* hand_* hand_tip_* thumb_*, "
        "hip_* knee_* ankle_* foot_*, head nose, eye_* ear_*",
    .bones =
        "pelvis spine_navel spine_chest neck head nose, head eye_*, head ear_*, "
        "spine_chest clavicle_* shoulder_* elbow_* wrist_* hand_* hand_tip_*, "
        "wrist_* thumb_*, pelvis hip_* knee_* ankle_* foot_*",
    .centre = "pelvis",
    .limbs = kinect_limbs};

constexpr Sketch h36m_sketch{
    .name = "h36m-17",
    .joints =
        "pelvis hip_right knee_right ankle_right hip_left knee_left ankle_left "
        "spine thorax neck head, shoulder_* elbow_* wrist_*",
    .bones =
        "pelvis spine thorax neck head, thorax shoulder_* elbow_* wrist_*, "
        "pelvis hip_* knee_* ankle_*",
    .centre = "pelvis",
    .limbs = plain_limbs};

// With no spine, a body hangs from the shoulders, which a camera nearly always sees.
constexpr std::array image_sketches{
    Sketch{.name = "coco-17",
           .axes = 2,
           .joints = "nose, eye_*, ear_*, shoulder_*, elbow_*, wrist_*, hip_*, knee_*, ankle_*",
           .bones = "nose eye_* ear_*, shoulder_left shoulder_right, shoulder_* elbow_* wrist_*, "
                    "shoulder_* hip_* knee_* ankle_*",
           .centre = "hip_*",
           .limbs = plain_limbs},
    Sketch{.name = "halpe-26",
           .axes = 2,
           .joints = "nose, eye_*, ear_*, shoulder_*, elbow_*, wrist_*, hip_*, knee_*, ankle_*, "
                     "head neck hip, big_toe_*, small_toe_*, heel_*",
           .bones = "hip neck nose head, nose eye_* ear_*, neck shoulder_* elbow_* wrist_*, "
                    "hip hip_* knee_* ankle_* big_toe_* small_toe_*, ankle_* heel_*",
           .centre = "hip",
           .limbs = plain_limbs},
    Sketch{.name = "openpose-25",
           .axes = 2,
           .joints = "nose neck shoulder_right elbow_right wrist_right shoulder_left elbow_left "
                     "wrist_left mid_hip hip_right knee_right ankle_right hip_left knee_left "
                     "ankle_left eye_right eye_left ear_right ear_left, "
                     "big_toe_* small_toe_* heel_*",
           .bones = "mid_hip neck nose eye_* ear_*, neck shoulder_* elbow_* wrist_*, "
                    "mid_hip hip_* knee_* ankle_* big_toe_* small_toe_*, ankle_* heel_*",
           .centre = "mid_hip",
           .limbs = plain_limbs},
    Sketch{.name = "openpose-18",
           .axes = 2,
           .joints = "nose neck shoulder_right elbow_right wrist_right shoulder_left elbow_left "
                     "wrist_left hip_right knee_right ankle_right hip_left knee_left ankle_left "
                     "eye_right eye_left ear_right ear_left",
           .bones = "neck nose eye_* ear_*, neck shoulder_* elbow_* wrist_*, "
                    "neck hip_* knee_* ankle_*",
           .centre = "hip_*",
           .limbs = plain_limbs},
};

constexpr Sketch body_25b_sketch{
    .name = "openpose-25b",
    .axes = 2,
    .joints =
        "nose, eye_*, ear_*, shoulder_*, elbow_*, wrist_*, hip_*, knee_*, ankle_*, neck head_top, "
        "big_toe_* small_toe_* heel_*",
    .bones =
        "neck nose eye_* ear_*, neck head_top, neck shoulder_* elbow_* wrist_*, "
        "shoulder_* hip_* knee_* ankle_* big_toe_* small_toe_*, ankle_* heel_*",
    .centre = "hip_*",
    .limbs = plain_limbs};

constexpr Sketch pose_sketch{
    .name = "mediapipe-pose",
    .joints =
        "nose, eye_inner_* eye_* eye_outer_*, ear_*, mouth_*, shoulder_*, elbow_*, wrist_*, "
        "pinky_*, index_*, thumb_*, hip_*, knee_*, ankle_*, heel_*, foot_index_*",
    .bones =
        "nose eye_inner_* eye_* eye_outer_* ear_*, nose mouth_*, "
        "shoulder_left shoulder_right, shoulder_* elbow_* wrist_* pinky_*, wrist_* index_*, "
        "wrist_* thumb_*, shoulder_* hip_* knee_* ankle_* heel_*, ankle_* foot_index_*",
    .centre = "hip_*",
    .limbs = plain_limbs};

// Adds a wrist, and four joints from base to tip for each finger. Returns the wrist.
int add_hand(Layout& layout, std::string_view wrist_name, std::string_view side, int arm) {
  const int wrist = layout.size();
  layout.joints.push_back(fmt::format("{}{}", wrist_name, side));
  layout.parents.push_back(arm);
  for (const auto finger : split("thumb index_finger middle_finger ring_finger pinky", ' ')) {
    int parent = wrist;
    for (const auto part : split(finger == "thumb" ? "cmc mcp ip tip" : "mcp pip dip tip", ' ')) {
      layout.parents.push_back(std::exchange(parent, layout.size()));
      layout.joints.push_back(fmt::format("{}_{}{}", finger, part, side));
    }
    layout.limbs.push_back(parent);
  }
  return wrist;
}

Layout hands_alone(std::initializer_list<std::string_view> sides) {
  Layout layout;
  for (const auto side : sides) layout.centre.push_back(add_hand(layout, "wrist", side, -1));
  return layout;
}

Layout pose_with_face(int face_points) {
  Layout layout = draw(pose_sketch);
  add_face(layout, face_points);
  return layout;
}

Layout pose_with_hands(int face_points) {
  Layout layout = pose_with_face(face_points);
  add_hands(layout);
  return layout;
}

// The same joints in the order of these runs, each from its first to its last, up or down.
Layout in_order(Layout layout, const std::vector<std::pair<int, int>>& runs) {
  std::vector<int> order;
  for (const auto& [first, last] : runs) {
    const int step = first <= last ? 1 : -1;
    for (int joint = first; joint != last + step; joint += step) order.push_back(joint);
  }
  return *select_joints(*make_layout(std::move(layout)), order);
}

// InterHand's fingers run from tip to base, and its wrist comes last.
Layout interhand(std::initializer_list<std::string_view> sides) {
  Layout hands = hands_alone(sides);
  std::vector<std::pair<int, int>> runs;
  for (const int wrist : hands.centre) {
    for (int tip = wrist + 4; tip <= wrist + 20; tip += 4) runs.emplace_back(tip, tip - 3);
    runs.emplace_back(wrist, wrist);
  }
  return in_order(std::move(hands), runs);
}

Layout hand_with_palm() {
  Layout layout = hands_alone({""});
  layout.joints.emplace_back("palm");
  layout.parents.push_back(0);
  return in_order(std::move(layout), {{0, 0}, {21, 21}, {1, 20}});
}

// Each is drawn only when asked for, as most runs need one and the face mesh is large.
struct CatalogueEntry {
  std::string_view name{};
  std::function<Layout()> draw{};
  KnownLayout known{};
};

std::vector<CatalogueEntry> catalogue_entries() {
  const Space camera{.usual_up = "y"};
  const Space image{.usual_up = "-y"};
  std::vector<CatalogueEntry> entries;
  const auto add = [&](const Sketch& sketch, const Space& space) {
    entries.push_back({sketch.name, [&sketch] { return draw(sketch); }, {.space = space}});
  };
  const auto add_by_count = [&](std::string_view name, Layout (*make)()) {
    entries.push_back({name, make, {.space = image, .told_by_count = true}});
  };
  const auto add_reordered = [&](std::string_view name, const Space& space, Layout (*make)()) {
    entries.push_back({name, make, {.space = space, .reordered = true}});
  };
  for (const auto& sketch : depth_camera_sketches) add(sketch, camera);
  add(azure_sketch, {.usual_up = "-y", .metres = 0.001});
  add_by_count(pose_sketch.name, [] { return draw(pose_sketch); });
  add_by_count("mediapipe-hand", [] { return hands_alone({""}); });
  add_by_count("mediapipe-hands", [] { return hands_alone({"_left", "_right"}); });
  add_by_count("mediapipe-pose-hands", [] { return pose_with_hands(0); });
  add_by_count("mediapipe-holistic", [] { return pose_with_hands(468); });
  add_by_count("mediapipe-holistic-iris", [] { return pose_with_hands(478); });
  add_by_count("mediapipe-pose-face", [] { return pose_with_face(468); });
  for (const auto& sketch : image_sketches) add(sketch, image);
  add(h36m_sketch, {});
  add_reordered(body_25b_sketch.name, image, [] { return draw(body_25b_sketch); });
  add_reordered("interhand-21", {.usual_up = "z"}, [] { return interhand({""}); });
  add_reordered("interhand-42", {.usual_up = "z"}, [] { return interhand({"_right", "_left"}); });
  add_reordered("shrec-22", camera, hand_with_palm);
  add_reordered("mediapipe-hands-pose", image, [] {
    return in_order(pose_with_hands(0), {{33, 74}, {0, 32}});
  });
  add_reordered("asl-signs", image, [] {
    return in_order(pose_with_hands(468), {{33, 521}, {0, 32}, {522, 542}});
  });
  return entries;
}

}  // namespace

void add_face(Layout& layout, int points) {
  for (int point = 0; point < points; ++point) {
    layout.detail.push_back(layout.size());
    layout.joints.push_back(fmt::format("face_{}", point));
    layout.parents.push_back(-1);
  }
}

void add_hands(Layout& layout) {
  add_hand(layout, "hand_wrist", "_left", layout.find("wrist_left").value_or(-1));
  add_hand(layout, "hand_wrist", "_right", layout.find("wrist_right").value_or(-1));
}

std::vector<std::string> layout_names() {
  std::vector<std::string> names;
  for (const auto& entry : catalogue_entries()) names.emplace_back(entry.name);
  return names;
}

const KnownLayout* find_known_layout(std::string_view name) {
  static auto entries = catalogue_entries();
  static std::mutex mutex;
  for (auto& entry : entries) {
    if (letters_of(entry.name) != letters_of(name)) continue;
    const std::lock_guard lock(mutex);
    if (!entry.known.layout) {
      Layout layout = entry.draw();
      layout.name = entry.name;
      entry.known.layout = make_layout(std::move(layout));
    }
    return &entry.known;
  }
  return nullptr;
}

std::span<const KnownLayout> known_layouts() {
  static const auto all = [] {
    std::vector<KnownLayout> layouts;
    for (const auto& name : layout_names()) layouts.push_back(*find_known_layout(name));
    return layouts;
  }();
  return all;
}

LayoutPtr builtin_layout(std::string_view name) {
  if (const auto* known = find_known_layout(name)) return known->layout;
  fail<UsageError>("there is no layout {}; expected one of {}", excerpt(name),
                   joined(layout_names()));
}

}  // namespace skelkern
