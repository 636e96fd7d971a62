#include <array>

#include "sequence/training/variation.hpp"

namespace skelkern::sequence {
namespace {

struct Variation {
  std::array<Point, 3> map{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};  // where each axis goes
  double reach = 1;                                             // of joints from their mean places
  double stride = 1;                                            // of the centre

  Point operator()(Point point) const {
    return map[0] * point.x + map[1] * point.y + map[2] * point.z;
  }
};

Variation random_variation(const TickShape& shape, double strength, Random& random) {
  const double tilt = 0.2 * strength;  // radians
  const double build = 0.07 * strength;
  const double vigour = 0.17 * strength;
  const double depth = shape.layout->axes == 3 ? tilt : 0;
  const Point turn{depth * random.normal(), depth * random.normal(), tilt * random.normal()};
  Variation variation{{{{1, turn.z, -turn.y}, {-turn.z, 1, turn.x}, {turn.y, -turn.x, 1}}}};
  for (Point& axis : variation.map)
    axis = axis * (std::exp(build * random.normal()) / axis.length());
  if (shape.people > 1) return variation;  // they must still meet
  variation.reach = std::exp(vigour * random.normal());
  variation.stride = std::exp(2 * vigour * random.normal());
  return variation;
}

}  // namespace

Rows varied(const Rows& ticks, TickIndex first, TickIndex last, const TickShape& shape, bool mirror,
            double strength, Random& random) {
  Variation variation = random_variation(shape, strength, random);
  if (mirror) variation.map[0] = variation.map[0] * -1;
  const std::size_t joints = shape.joints.size();
  std::vector<PointSums> places(joints);
  for (TickIndex at = first; at <= last; ++at) {
    for (std::size_t i = 0; i < joints; ++i)
      places[i].add(point_in(ticks[at], TickShape::joints_at + 3 * i));
  }
  Rows result(ticks.width());
  for (TickIndex at = first; at <= last; ++at) {
    const auto tick = result.add(ticks[at]);
    for (int person = 0; person < shape.people; ++person) {
      const auto from = ticks[at].subspan(person * shape.body());
      const auto put = [&](std::size_t place, Point point) {
        put_point(tick.subspan(person * shape.body() + place, 3), variation(point));
      };
      put(TickShape::across_at, point_in(from, TickShape::across_at) * (mirror ? -1 : 1));
      put(TickShape::centre_at, point_in(from, TickShape::centre_at) * variation.stride);
      for (std::size_t i = 0; i < joints; ++i) {
        const std::size_t source = mirror ? shape.twins[i] : i;
        const Point offset = point_in(from, TickShape::joints_at + 3 * source);
        put(TickShape::joints_at + 3 * i,
            shape.people > 1 ? offset
                             : offset + (offset - places[source].mean()) * (variation.reach - 1));
      }
    }
  }
  return result;
}

}  // namespace skelkern::sequence
