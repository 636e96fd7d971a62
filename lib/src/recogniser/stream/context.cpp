#include "recogniser/stream/context.hpp"

#include <array>

namespace skelkern::live {
namespace {

constexpr std::size_t stretches = 4;
// Beside speed, which counts 1.
constexpr float pose_weight = 3;
constexpr float velocity_weight = 0.5F;
constexpr float travel_weight = 2;

const Tick& nearest_tick(std::span<const Tick> ticks, int at) {
  return ticks[std::clamp(at, 0, static_cast<int>(ticks.size()) - 1)];
}

// A root that is flat near zero: a brisk performance is then close to a slow one, and jitter to
// rest.
float damped(float value) {
  constexpr float knee = 0.05F;
  return std::copysign(std::sqrt(std::abs(value) + knee) - std::sqrt(knee), value);
}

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

std::size_t context_size(const Layout& layout) {
  return stretches * (9 * followed_joints(layout).size() + 3);
}

void describe_context(std::span<const Tick> ticks, int at, const Pace& pace, std::span<float> row) {
  const int behind = pace.behind();
  const std::array<int, stretches + 1> edges{-behind, -behind / 2, -behind / 4, -behind / 12,
                                             pace.ahead()};
  constexpr std::array<float, stretches> weights{0.7F, 1, 1, 1};
  const std::size_t size = row.size() / stretches;
  for (std::size_t s = 0; s < stretches; ++s) {
    describe_stretch(ticks, at + edges[s], at + edges[s + 1], weights[s],
                     row.subspan(s * size, size));
  }
}

float stir_at(std::span<const Tick> ticks, int at, const Pace& pace) {
  constexpr double full_stir = 0.07;  // body sizes
  const int reach = pace.ticks(0.2);
  const double count = 2 * reach + 1;
  const auto point_of = [](const std::vector<float>& values, std::size_t first) {
    return Point{values[first], values[first + 1], values[first + 2]};
  };
  const std::size_t width = ticks.front().pose.size();
  double most = 0;
  for (std::size_t first = 0; first < width; first += 3) {
    Point travel;
    Point sum;
    double squares = 0;
    for (int near = at - reach; near <= at + reach; ++near) {
      const Tick& tick = nearest_tick(ticks, near);
      travel = travel + point_of(tick.velocity, width) * (4 * pace.tick() / pace.action);
      const Point place = travel + point_of(tick.pose, first);
      sum = sum + place;
      squares += place.squared();
    }
    most = std::max(most, squares / count - (sum * (1 / count)).squared());
  }
  return static_cast<float>(std::min(std::sqrt(most) / full_stir, 1.0));
}

}  // namespace skelkern::live
