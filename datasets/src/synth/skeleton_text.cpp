#include <array>
#include <charconv>
#include <vector>

#include "facts/ntu.hpp"
#include "synth/studio.hpp"

namespace skelkern::synth {
namespace {

struct TrackedBody {
  std::uint64_t id = 0;
  std::array<Vec3, ntu::joint_count> joints{};
};

using Scene = std::vector<std::vector<TrackedBody>>;  // the bodies of each frame

// Neighbouring ids of this size are equal as doubles.
constexpr std::uint64_t first_body_id = 72057594037931104;

Scene scene_of(const Clip& clip) {
  Scene scene(clip.frames);
  for (int frame = 0; frame < clip.frames; ++frame) {
    for (int person = 0; person < clip.people; ++person) {
      TrackedBody body{.id = first_body_id + person};
      for (int joint = 0; joint < ntu::joint_count; ++joint) {
        const auto at = clip.point(person, frame, joint);
        body.joints[joint] = {at[0], at[1], at[2]};
      }
      scene[frame].push_back(body);
    }
  }
  return scene;
}

// A copy of the first body, reshaped about its pelvis, that trembles in the background.
void haunt(Scene& scene, std::size_t first, std::size_t count, Vec3 shape, std::uint64_t id,
           Random& random) {
  const TrackedBody model = scene.front().back();
  const Vec3 place = Vec3{1.2, -0.4, 4} + scatter(random, {0.2, 0.05, 0.1});
  for (std::size_t frame = first; frame < std::min(first + count, scene.size()); ++frame) {
    TrackedBody ghost{.id = id};
    for (int joint = 0; joint < ntu::joint_count; ++joint) {
      Vec3 offset = model.joints[joint] - model.joints[0];
      if (shape.y < 1) offset.x = 0.1F * (joint % 5 - 2);
      ghost.joints[joint] = place + shape * offset + scatter(random, {0.02, 0.02, 0.03});
    }
    scene[frame].insert(scene[frame].begin(), ghost);
  }
}

void soil(Scene& scene, Random& random) {
  const std::size_t frames = scene.size();
  if (frames < 24) return;
  const auto one_in = [&](std::size_t odds) { return random.below(odds) == 0; };
  if (one_in(10)) {
    for (std::size_t frame = frames / 2; frame < frames; ++frame) scene[frame].front().id += 4;
  }
  if (one_in(10)) scene[random.below(frames)].front().joints[1 + random.below(24)] = {};
  if (one_in(8)) haunt(scene, 0, frames, {1.6, 0.35, 1}, first_body_id + 2, random);
  if (one_in(8)) {
    const std::size_t first = random.below(frames);
    haunt(scene, first, 1 + random.below(11), {1, 1, 1}, first_body_id + 3, random);
  }
  if (one_in(10)) {
    const std::size_t first = 1 + random.below(frames - 6);
    for (std::size_t frame = first + random.below(4); frame >= first; --frame) scene[frame].clear();
  }
}

// Seven digits, as in the real files.
void append_field(std::string& text, float value) {
  std::array<char, 24> digits{};
  const auto end =
      std::to_chars(digits.begin(), digits.end(), value, std::chars_format::general, 7);
  text.append(digits.begin(), end.ptr).push_back(' ');
}

// After x y z come the joint's place in the depth and colour images, its orientation and its state.
void append_joint(std::string& text, Vec3 at, Vec3 pelvis) {
  if (at.z == 0) {
    text += "0 0 0 NaN NaN NaN NaN 0 0 0 0 0\r\n";
    return;
  }
  const float across = at.x / at.z;
  const float down = -at.y / at.z;
  const Vec3 axis = 0.8F * unit(at - pelvis + Vec3{0.01, 0.1, 0.02});
  for (const float field : {at.x, at.y, at.z, 256 + 365 * across, 212 + 365 * down,
                            960 + 1060 * across, 540 + 1060 * down, 0.6F, axis.x, axis.y, axis.z}) {
    append_field(text, field);
  }
  text += "2\r\n";
}

}  // namespace

std::string skeleton_text(const Clip& clip, bool dirty, Random random) {
  Scene scene = scene_of(clip);
  if (dirty) soil(scene, random);
  std::string text = std::to_string(scene.size()) + "\r\n";
  for (const auto& bodies : scene) {
    text += std::to_string(bodies.size()) + "\r\n";
    for (const TrackedBody& body : bodies) {
      text += std::to_string(body.id) + " 0 1 1 1 1 0 ";
      const Vec3 lean = unit(body.joints[2] - body.joints[0]);
      append_field(text, lean.x);
      append_field(text, lean.z);
      text += "2\r\n25\r\n";
      for (const Vec3 joint : body.joints) append_joint(text, joint, body.joints[0]);
    }
  }
  return text;
}

}  // namespace skelkern::synth
