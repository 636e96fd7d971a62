// What surrounds a tick: the mean pose, velocity and speed over four stretches of time that grow
// longer into the past.

#include <array>

#include "sequence/features/measures.hpp"
#include "sequence/frames/cast.hpp"
#include "sequence/runs/stages.hpp"

namespace skelkern::sequence::runs {
namespace {

constexpr std::size_t stretches = 4;

// Beside speed, which counts 1.
constexpr float pose_weight = 3;
constexpr float velocity_weight = 0.5;
constexpr float travel_weight = 2;

// Fills pose, speed and velocity, from the ticks after `first` up to `last`.
void describe_stretch(std::span<const Tick> ticks, int first, int last, float weight,
                      std::span<float> part) {
  const std::size_t width = ticks.front().pose.size();
  float* pose = part.data();
  float* speed = pose + width;
  float* velocity = speed + width;
  std::fill(part.begin(), part.end(), 0.0F);
  for (int at = first + 1; at <= last; ++at) {
    const Tick& tick = nearest_tick(ticks, at);
    for (std::size_t i = 0; i < width; ++i) {
      pose[i] += tick.pose[i];
      speed[i] += std::abs(tick.velocity[i]);
    }
    for (std::size_t i = 0; i < width + 3; ++i) velocity[i] += tick.velocity[i];
  }
  const float mean = 1 / static_cast<float>(last - first);
  const float each = weight * std::sqrt(27 / static_cast<float>(width));  // as if nine joints
  for (std::size_t i = 0; i < width; ++i) {
    pose[i] *= pose_weight * each * mean;
    speed[i] = each * damped(speed[i] * mean);
    velocity[i] = velocity_weight * each * damped(velocity[i] * mean);
  }
  for (std::size_t i = width; i < width + 3; ++i)
    velocity[i] = travel_weight * weight * damped(velocity[i] * mean);
}

}  // namespace

FrameFeatures context(const Layout& layout, const Pace& pace) {
  const int behind = std::clamp(pace.ticks(1.15 * pace.action), 12, 96);
  const int ahead = pace.ticks(0.3);
  const std::array<int, stretches + 1> edges{-behind, -behind / 2, -behind / 4, -behind / 12,
                                             ahead};
  const std::size_t each = 9 * followed_joints(layout).size() + 3;
  const auto describe = [=](std::span<const Tick> ticks, int at, std::span<float> row) {
    constexpr float oldest_weight = 0.7F;
    for (std::size_t s = 0; s < stretches; ++s) {
      describe_stretch(ticks, at + edges[s], at + edges[s + 1], s == 0 ? oldest_weight : 1,
                       row.subspan(s * each, each));
    }
  };
  return {stretches * each, behind, ahead, describe};
}

}  // namespace skelkern::sequence::runs
