#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "skeleton/geometry.hpp"
#include "skeleton/hands.hpp"
#include "skeleton/preparation/mending_steps.hpp"
#include "skeleton/preparation/spatial_steps.hpp"
#include "skeleton/restoration/restorer.hpp"
#include "skelkern/skelkern.hpp"

namespace skelkern::testing {
namespace {

Clip performance() { return synthesise({.classes = 4, .frames = 50, .noise = 0})->clip(1); }

int joint_named(const Clip& clip, const char* name) { return clip.layout->find(name).value_or(0); }

double rms_gap(const Clip& a, const Clip& b) {
  double squares = 0;
  for (std::size_t i = 0; i < a.coordinates.size(); ++i)
    squares += std::pow(a.coordinates[i] - b.coordinates[i], 2);
  return std::sqrt(squares / static_cast<double>(a.coordinates.size()));
}

template <class Move>
Clip moved(Clip clip, const Move& move) {
  for (int frame = 0; frame < clip.frames; ++frame) {
    for (int joint = 0; joint < clip.layout->size(); ++joint)
      put_point(clip.point(0, frame, joint), move(point_at(clip, frame, joint)));
  }
  return clip;
}

Clip pitched(const Clip& clip, double radians) {
  return moved(clip, [&](Point p) {
    return Point{p.x, p.y * std::cos(radians) - p.z * std::sin(radians),
                 p.y * std::sin(radians) + p.z * std::cos(radians)};
  });
}

}  // namespace

TEST_CASE("the mending steps leave a sound clip exactly as it is") {
  Clip clip = performance();
  mend_swaps(clip);
  mend_spikes(clip, 0.25);
  denoise(clip, 0.006);
  CHECK(clip.coordinates == performance().coordinates);
}

TEST_CASE("swapped sides are put back, at the start too") {
  Clip clip = performance();
  for (const int frame : {0, 1, 20, 21, 22}) {
    for (const int joint : {joint_named(clip, "elbow_left"), joint_named(clip, "hand_left")})
      std::ranges::swap_ranges(clip.point(0, frame, joint),
                               clip.point(0, frame, clip.layout->mirror[joint]));
  }
  mend_swaps(clip);
  CHECK(clip.coordinates == performance().coordinates);
}

TEST_CASE("spikes of one or two frames are mended, but not a leap of the whole body") {
  Clip clip = performance();
  for (const int frame : {0, 10, 11, clip.frames - 1})
    clip.point(0, frame, joint_named(clip, "knee_left"))[0] += 0.6F;
  mend_spikes(clip, 0.25);
  CHECK(rms_gap(clip, performance()) < 1e-3);
  for (int joint = 0; joint < clip.layout->size(); ++joint) clip.point(0, 25, joint)[1] += 0.6F;
  const Clip leaping = clip;
  mend_spikes(clip, 0.25);
  CHECK(clip.coordinates == leaping.coordinates);
}

TEST_CASE("most jitter is taken out") {
  Clip clip = performance();
  Random random(1);
  for (float& value : clip.coordinates) value += static_cast<float>(0.03 * random.normal());
  denoise(clip, 0.006);
  CHECK(rms_gap(clip, performance()) < 0.014);
}

TEST_CASE("a tilted camera is levelled, and a body that lies is left lying") {
  Clip tilted = pitched(performance(), 0.35);
  level(tilted, 32);
  CHECK(stance(tilted).y == doctest::Approx(1));
  Clip lying = pitched(performance(), 1.4);
  level(lying, 32);
  CHECK(rms_gap(lying, pitched(performance(), 1.4)) == 0);
}

TEST_CASE("hands are known by their bones, and nothing else is taken for one") {
  for (const std::string& name : layout_names()) {
    INFO(name);
    const LayoutPtr layout = builtin_layout(name);
    const auto tips = std::ranges::count_if(
        layout->joints, [](const auto& joint) { return joint.starts_with("pinky_tip"); });
    const auto hands = hands_of(*layout);
    CHECK(std::ssize(hands) == tips);
    for (const Hand& hand : hands) CHECK(hand.fingers.size() == 5);
  }
}

TEST_CASE("a restorer completes and unstretches a clip in any place, heading and unit") {
  const auto training = synthesise({.classes = 4, .subjects = 6});
  const Restorer restorer(
      *training, std::vector<std::size_t>{0, 2, 3, 5, 8, 11, 13, 14, 20, 22, 27, 33, 39, 40, 45});
  const Clip whole = moved(performance(), [](Point p) { return Point{p.z + 5, p.y, -p.x} * 100; });
  Clip clip = whole;
  CHECK(!restorer.restore(clip).any());
  CHECK(clip.coordinates == whole.coordinates);

  const std::vector<int> hips{joint_named(clip, "hip_center"), joint_named(clip, "hip_left"),
                              joint_named(clip, "hip_right")};
  for (int frame = 0; frame < clip.frames; ++frame) {
    for (const int joint : hips) put_point(clip.point(0, frame, joint), unseen);
  }
  CHECK(Restorer(restorer.record(), *clip.layout).restore(clip).lacking == hips);
  CHECK(rms_gap(clip, whole) < 1);  // cm

  clip = moved(whole, [](Point p) { return Point{p.x, 2.5 * p.y, p.z}; });
  CHECK(restorer.restore(clip).stretched);
  CHECK(body_size(clip) == doctest::Approx(body_size(whole)).epsilon(0.1));
}

}  // namespace skelkern::testing
