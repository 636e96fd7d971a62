#include "synth/sensor.hpp"

#include "base/fail.hpp"

namespace skelkern::synth {
namespace {

constexpr Vec3 jitter{0.003, 0.003, 0.005};
constexpr Vec3 jump_spread{0.06, 0.06, 0.09};
constexpr float error_kept = 0.6;  // from one frame to the next
constexpr int frames_between_jumps = 12;

}  // namespace

Sensor::Sensor(LayoutPtr joint_layout, double noise_scale)
    : layout(std::move(joint_layout)),
      landmarks(landmarks_of(*layout)),
      noise(static_cast<float>(noise_scale)) {
  if (!(noise_scale >= 0 && noise_scale <= 100)) {
    fail<UsageError>("noise is {}; expected 0 to 100", noise_scale);
  }
}

Clip Sensor::blank_clip(int people, int frames) const {
  Clip clip(layout, people, frames);
  clip.times.resize(frames);
  for (int frame = 0; frame < frames; ++frame) {
    clip.times[frame] = static_cast<double>(frame) / frames_a_second;
  }
  return clip;
}

Spot Spot::in_view(float heading, Random& random) {
  return {Vec3{0, -0.95, 3.2} + scatter(random, {0.3, 0.04, 0.25}),
          heading + scatter(random, {7, 0, 0}).x};
}

Spot Spot::ahead(float metres) const { return {place + metres * axes().forward, heading}; }

Axes Spot::axes() const { return Axes{.forward = {0, 0, -1}}.turned(yaw(heading)); }

Tracker::Tracker(const Sensor& sensor, const Subject& subject, const Spot& spot, Random& random)
    : sensor_(sensor),
      presence_(subject, random),
      random_(random.bits()),
      place_(spot.place),
      axes_(spot.axes()),
      misfit_(subject.misfit) {}

void Tracker::observe(const Pose& pose, Clip& clip, int person, int frame) {
  const Figure figure = presence_.next(pose);
  if (random_.below(frames_between_jumps) == 0) {
    const int landmark = static_cast<int>(random_.below(landmark_count));
    if (is_extremity(landmark)) error_[landmark] += scatter(random_, jump_spread);
  }
  float* out = clip.point(person, frame, 0).data();
  for (const int landmark : sensor_.landmarks) {
    const float unsteadiness = is_extremity(landmark) ? 2 : 1;
    Vec3& error = error_[landmark];
    error = error_kept * error + scatter(random_, unsteadiness * jitter);
    const Vec3 seen =
        place_ + axes_(figure[landmark]) + sensor_.noise * (misfit_[landmark] + error);
    *out++ = seen.x;
    *out++ = seen.y;
    *out++ = seen.z;
  }
}

}  // namespace skelkern::synth
