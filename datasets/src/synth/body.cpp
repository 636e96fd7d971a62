#include "synth/body.hpp"

#include <span>
#include <string_view>

#include "base/fail.hpp"

namespace skelkern::synth {
namespace {

enum Midline { pelvis, waist, collar, nape, skull, midline_count };
enum Sided {
  shoulder,
  elbow,
  hip,
  knee,
  wrist,
  palm,
  finger,
  thumb,
  ankle,
  foot,
  toe,
  sided_count
};
static_assert(landmark_count == int{midline_count} + 2 * int{sided_count});

using Side = std::span<Vec3, sided_count>;

struct NamedLandmark {
  std::string_view name;
  int landmark;
};

constexpr NamedLandmark midline_names[] = {{"hip_center", pelvis},
                                           {"spine_base", pelvis},
                                           {"pelvis", pelvis},
                                           {"spine", waist},
                                           {"spine_mid", waist},
                                           {"torso", waist},
                                           {"shoulder_center", collar},
                                           {"spine_shoulder", collar},
                                           {"neck", nape},
                                           {"head", skull}};
constexpr NamedLandmark sided_names[] = {
    {"shoulder", shoulder}, {"elbow", elbow}, {"wrist", wrist}, {"hand", palm},
    {"hand_tip", finger},   {"thumb", thumb}, {"hip", hip},     {"knee", knee},
    {"ankle", ankle},       {"foot", foot},   {"big_toe", toe}};

// `out` is 1 on the right and −1 on the left.
void place_arm(Side side, Vec3 collar_at, const Axes& trunk, Vec3 target, float out,
               const Build& build) {
  const float upper = 0.29F * build.arms;
  const float lower = 0.26F * build.arms;
  side[shoulder] = collar_at + trunk(0.18F * out * build.breadth, -0.04F, 0);

  // The law of cosines gives the shoulder's angle; the elbow falls down and outwards.
  const Vec3 reach = build.arms * trunk(out * target.x, target.y, target.z);
  const float span = std::clamp(length(reach), 0.2F * upper, 0.995F * (upper + lower));
  const Vec3 line = unit(reach);
  const Vec3 fall = trunk(0.45F * out, -0.75F, -0.45F);
  const float along = (upper * upper - lower * lower + span * span) / (2 * span);
  const Vec3 aside = unit(fall - dot(fall, line) * line);
  side[elbow] = side[shoulder] + along * line + std::sqrt(upper * upper - along * along) * aside;
  side[wrist] = side[shoulder] + span * line;

  const Vec3 forearm = side[wrist] - side[elbow];
  side[palm] = side[wrist] + 0.3F * forearm;
  side[finger] = side[wrist] + 0.6F * forearm;
  side[thumb] = side[palm] + 0.04F * unit(dot(aside, forearm) * forearm - lower * lower * aside);
}

// The thigh's angles are from the vertical, so that bending at the hips leaves the legs in place.
void place_leg(Side side, const Axes& pelvis_axes, const Axes& heading, Vec3 angles, float out,
               const Build& build) {
  const Axes thigh = heading.turned(pitch(-angles.x) + roll(-out * (angles.y + 2)));
  const Axes shin = thigh.turned(pitch(std::max(angles.z, 0.0F)));
  side[hip] = pelvis_axes(0.09F * out * build.breadth, -0.05F, 0);
  side[knee] = side[hip] - 0.43F * build.legs * thigh.up;
  side[ankle] = side[knee] - 0.41F * build.legs * shin.up;
  const Vec3 sole = unit(shin.forward + heading.forward - 0.9F * shin.up);
  side[foot] = side[ankle] + 0.12F * build.legs * sole;
  side[toe] = side[ankle] + 0.18F * build.legs * sole;
}

int landmark_named(const std::string& joint) {
  for (const auto& [name, landmark] : midline_names) {
    if (joint == name) return landmark;
  }
  for (const auto& [name, landmark] : sided_names) {
    if (joint == std::string(name) + "_right") return midline_count + landmark;
    if (joint == std::string(name) + "_left") return landmark + midline_count + sided_count;
  }
  return -1;
}

}  // namespace

Pose mix(const Pose& from, const Pose& to, float share) {
  Pose pose;
  for (int part = 0; part < part_count; ++part) pose[part] = mix(from[part], to[part], share);
  return pose;
}

Pose mirrored(Pose pose) {
  pose[travel].x *= -1;
  for (const Part part : {hips, chest, head}) pose[part] = pose[part] * Vec3{1, -1, -1};
  std::swap(pose[hand], pose[other_hand]);
  std::swap(pose[leg], pose[other_leg]);
  return pose;
}

Figure pose_figure(const Pose& pose, const Build& build) {
  const Axes heading = Axes{}.turned(yaw(pose[hips].y));
  const Axes lower = heading.turned(pose[hips] * Vec3{1, 0, 1});
  const Axes upper = lower.turned(pose[chest]);
  Figure figure{};
  figure[waist] = 0.24F * build.trunk * unit(2 * lower.up + upper.up);
  figure[collar] = figure[waist] + 0.25F * build.trunk * upper.up;
  figure[nape] = figure[collar] + 0.06F * build.trunk * upper.up;
  figure[skull] = figure[nape] + upper.turned(pose[head])(0, 0.15F * build.trunk, 0.02F);

  const Side right(figure.data() + midline_count, sided_count);
  const Side left(right.data() + sided_count, sided_count);
  place_arm(right, figure[collar], upper, pose[hand], 1, build);
  place_arm(left, figure[collar], upper, pose[other_hand], -1, build);
  place_leg(right, lower, heading, pose[leg], 1, build);
  place_leg(left, lower, heading, pose[other_leg], -1, build);

  const Vec3 shift = pose[travel] + Vec3{0, 0.07F - std::min(right[ankle].y, left[ankle].y), 0};
  for (Vec3& point : figure) point += shift;
  return figure;
}

std::vector<int> landmarks_of(const Layout& layout) {
  std::vector<int> landmarks;
  for (const auto& joint : layout.joints) {
    landmarks.push_back(landmark_named(joint));
    if (landmarks.back() >= 0) continue;
    fail<UsageError>(
        "synthetic bodies have no {}, which layout {} needs; use kinect-v1, kinect-v2, florence3d "
        "or msr-action3d",
        joint, layout.name);
  }
  return landmarks;
}

bool is_extremity(int landmark) {
  return landmark >= midline_count && (landmark - midline_count) % sided_count >= wrist;
}

}  // namespace skelkern::synth
