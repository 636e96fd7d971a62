#pragma once

#include <vector>

#include "skelkern/clip.hpp"
#include "synth/performer.hpp"

namespace skelkern::synth {

constexpr int frames_a_second = 30;

/// The joints that a sensor reports, and how badly.
struct Sensor {
  /// Throws UsageError for a layout that synthetic bodies cannot fill.
  Sensor(LayoutPtr joint_layout, double noise_scale);

  /// A clip with its times, in which nobody has been seen yet.
  Clip blank_clip(int people, int frames) const;

  LayoutPtr layout;
  std::vector<int> landmarks;
  float noise;
};

/// Where someone stands: metres to the sensor's right, up and away, and degrees from facing it.
struct Spot {
  Vec3 place{};
  float heading = 0;

  /// Somewhere in view, turned by about `heading`.
  static Spot in_view(float heading, Random& random);
  /// The spot `metres` ahead, facing the same way.
  Spot ahead(float metres) const;
  Axes axes() const;
};

/// Follows one person through a clip, with a depth camera's faults: jitter that is worst in depth
/// and at the hands and feet, and now and then a joint that jumps for a few frames.
class Tracker {
 public:
  Tracker(const Sensor& sensor, const Subject& subject, const Spot& spot, Random& random);

  /// Call once for each frame, in order.
  void observe(const Pose& pose, Clip& clip, int person, int frame);

 private:
  const Sensor& sensor_;
  Presence presence_;
  Random random_;
  Vec3 place_;
  Axes axes_;
  Figure misfit_;
  Figure error_{};
};

}  // namespace skelkern::synth
