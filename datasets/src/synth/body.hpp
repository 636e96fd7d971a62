#pragma once

#include <array>
#include <vector>

#include "skelkern/layout.hpp"
#include "synth/geometry.hpp"

namespace skelkern::synth {

/// What a pose sets. `hand` and `leg` are on the leading side.
enum Part {
  travel,      ///< Metres to the right, off the floor and forward.
  hips,        ///< Pitch, yaw and roll of the pelvis.
  chest,       ///< The same, added along the spine.
  head,        ///< The same, added at the neck.
  hand,        ///< The wrist from its shoulder: metres out, up and forward on an average body.
  other_hand,  //
  leg,         ///< Degrees: the thigh forward, the thigh out, the knee bent.
  other_leg,   //
  part_count
};

using Pose = std::array<Vec3, part_count>;

constexpr Vec3 hanging{0.05, -0.53, 0.05};
constexpr Pose standing{{{}, {}, {}, {}, hanging, hanging, {}, {}}};

Pose mix(const Pose& from, const Pose& to, float share);
/// The pose as seen in a mirror.
Pose mirrored(Pose pose);

/// Lengths, as multiples of an average adult's.
struct Build {
  float trunk = 1;
  float breadth = 1;
  float arms = 1;
  float legs = 1;
};

/// Every point that a layout may name: those on the midline, then the right side, then the left.
constexpr int landmark_count = 27;
using Figure = std::array<Vec3, landmark_count>;

/// Walks the bones outwards from the pelvis, then stands the figure on the floor, y = 0.
Figure pose_figure(const Pose& pose, const Build& build);

/// For each joint of the layout, its landmark. Throws UsageError for a joint that bodies lack.
std::vector<int> landmarks_of(const Layout& layout);

/// True for a wrist, an ankle and what lies beyond them.
bool is_extremity(int landmark);

}  // namespace skelkern::synth
