#include "sequence/runs/stages.hpp"

namespace skelkern::sequence::runs {
namespace {

float stir_at(std::span<const Tick> ticks, int at, int reach, const Pace& pace) {
  constexpr double full_stir = 0.07;  // body sizes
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
      travel = travel + point_of(tick.velocity, width) * (4 * pace.tick / pace.action);
      const Point place = travel + point_of(tick.pose, first);
      sum = sum + place;
      squares += place.squared();
    }
    most = std::max(most, squares / count - (sum * (1 / count)).squared());
  }
  return static_cast<float>(std::min(std::sqrt(most) / full_stir, 1.0));
}

}  // namespace

FrameFeatures stir(const Pace& pace) {
  const int reach = pace.ticks(0.2);
  return {1, reach, pace.ticks(0.3),
          [=](std::span<const Tick> ticks, int at, std::span<float> row) {
            row[0] = stir_at(ticks, at, reach, pace);
          }};
}

}  // namespace skelkern::sequence::runs
