// What surrounds a tick: the mean pose, velocity and speed over four stretches of time that grow
// longer into the past.

#include <array>

#include "sequence/features/frame_features.hpp"

namespace skelkern::sequence {
namespace {

constexpr std::size_t stretches = 4;

// Beside speed, which counts 1.
struct ContextWeights {
  float pose;
  float velocity;
  float travel;
};

// A root that is flat near zero: a brisk performance is then close to a slow one, and jitter to
// rest.
float damped(float value) {
  constexpr float knee = 0.05F;
  return std::copysign(std::sqrt(std::abs(value) + knee) - std::sqrt(knee), value);
}

// Fills pose, speed and velocity, from the ticks after `first` up to `last`.
void describe_stretch(std::span<const Tick> ticks, int first, int last, float weight,
                      const ContextWeights& weights, std::span<float> part) {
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
    pose[i] *= weights.pose * each * mean;
    speed[i] = each * damped(speed[i] * mean);
    velocity[i] = weights.velocity * each * damped(velocity[i] * mean);
  }
  for (std::size_t i = width; i < width + 3; ++i)
    velocity[i] = weights.travel * weight * damped(velocity[i] * mean);
}

FrameFeatures context(const Layout& layout, int behind, int ahead, const ContextWeights& weights) {
  const std::array<int, stretches + 1> edges{-behind, -behind / 2, -behind / 4, -behind / 12,
                                             ahead};
  const std::size_t each = 9 * followed_joints(layout).size() + 3;
  const auto describe = [=](std::span<const Tick> ticks, int at, std::span<float> row) {
    constexpr float oldest_weight = 0.7F;
    for (std::size_t s = 0; s < stretches; ++s) {
      describe_stretch(ticks, at + edges[s], at + edges[s + 1], s == 0 ? oldest_weight : 1, weights,
                       row.subspan(s * each, each));
    }
  };
  return {stretches * each, behind, ahead, describe};
}

}  // namespace

FeaturesMaker read_context(const Settings& settings) {
  const double behind = settings.number("behind", 1.15, {0.1, 10});  // typical actions
  const double ahead = settings.number("ahead", 0.3, {0, 10});       // seconds
  const auto weight = [&](std::string_view key, double fallback) {
    return static_cast<float>(settings.number(key, fallback, {0, 100}));
  };
  const ContextWeights weights{weight("pose", 3), weight("velocity", 0.5), weight("travel", 2)};
  return [=](const Layout& layout, const Pace& pace) {
    return context(layout, std::clamp(pace.ticks(behind * pace.action), 12, 96), pace.ticks(ahead),
                   weights);
  };
}

}  // namespace skelkern::sequence
