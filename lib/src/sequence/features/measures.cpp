#include "sequence/features/measures.hpp"

namespace skelkern::sequence {

Measurer::Measurer(const TickShape& shape, const Pace& pace)
    : shape_(shape),
      rate_(static_cast<float>(pace.action_ticks() / 4)),
      now_(shape.people),
      before_(shape.people) {}

std::vector<std::size_t> Measurer::groups(const TickShape& shape) {
  const std::size_t joints = shape.joints.size();
  const std::size_t pairs = joints * (joints - 1) / 2;
  const std::size_t links = shape.tips.size() * shape.tips.size();
  // Distances, their change, speeds, bends; the pose, its velocity and its change; travel; rise.
  std::vector<std::size_t> sizes{pairs,      pairs,      joints, 2 * joints, 3 * joints,
                                 3 * joints, 3 * joints, 3,      1};
  // The other's first four; distances between the two, their velocity and their change.
  if (shape.people > 1)
    sizes.insert(sizes.end(), {pairs, pairs, joints, 2 * joints, links, links, links});
  sizes.push_back(shape.layout->scores.size());
  std::erase(sizes, 0);
  return sizes;
}

void Measurer::add(std::span<const float> tick) {
  ++count_;
  std::swap(now_, before_);
  for (int person = 0; person < shape_.people; ++person) {
    const auto values = tick.subspan(person * shape_.body(), shape_.body());
    measure(values, count_ > 1 ? before_[person] : now_[person], now_[person]);
  }
  if (count_ == 1) before_ = now_;
  const auto scores = tick.last(shape_.layout->scores.size());
  scores_.assign(scores.begin(), scores.end());
}

void Measurer::measure(std::span<const float> values, const Body& before, Body& body) const {
  const std::size_t joints = shape_.joints.size();
  const std::size_t pairs = joints * (joints - 1) / 2;
  body.unit = values[0] / 2;
  body.centre = point_in(values, TickShape::centre_at);
  Point across = point_in(values, TickShape::across_at);
  const double width = std::hypot(across.x, across.z);
  across = width > 0 && shape_.layout->axes == 3 ? across * (1 / width) : Point{1, 0, 0};
  body.places.resize(joints);
  body.pose.resize(3 * joints);
  for (std::size_t i = 0; i < joints; ++i) {
    const Point offset = point_in(values, TickShape::joints_at + 3 * i);
    body.places[i] = body.centre + offset;
    put_point({&body.pose[3 * i], 3}, facing_forward(offset, across) * (1 / body.unit));
  }
  body.distances.resize(pairs);
  float* distance = body.distances.data();
  for (std::size_t i = 0; i < joints; ++i) {
    for (std::size_t j = i + 1; j < joints; ++j)
      *distance++ =
          static_cast<float>((point_in(body.pose, 3 * i) - point_in(body.pose, 3 * j)).length());
  }

  body.inner.resize(2 * pairs + 3 * joints);
  body.ways.resize(joints);
  for (std::size_t i = 0; i < pairs; ++i) body.inner[i] = std::log(body.distances[i] + 0.2F);
  for (std::size_t i = 0; i < pairs; ++i)
    body.inner[pairs + i] = damped(rate_ * std::abs(body.distances[i] - before.distances[i]));
  for (std::size_t i = 0; i < joints; ++i) {
    const Point step = (body.places[i] - before.places[i]) * (rate_ / body.unit);
    const Point way = body.ways[i] = step * (1 / (step.length() + 0.3));
    const Point was = before.ways[i];
    const double along = way.x * was.x + way.y * was.y + way.z * was.z;
    body.inner[2 * pairs + i] = std::log(static_cast<float>(step.length()) + 0.05F);
    body.inner[2 * pairs + joints + i] = static_cast<float>(along);
    body.inner[2 * (pairs + joints) + i] =
        static_cast<float>(2 * std::sqrt(std::abs(way.squared() * was.squared() - along * along)));
  }

  body.outer = body.pose;
  body.outer.resize(9 * joints);
  for (std::size_t i = 0; i < 3 * joints; ++i) {
    const float velocity = damped(rate_ * (body.pose[i] - before.pose[i]));
    body.outer[3 * joints + i] = velocity;
    body.outer[6 * joints + i] = std::abs(velocity);
  }
  const Point travel = facing_forward(body.centre - before.centre, across) * rate_;
  body.height = std::lerp(before.height, body.centre.y, 1 / std::min(count_, 12.0 * rate_));
  for (const double value : {travel.x, travel.y, travel.z, body.centre.y - body.height})
    body.outer.push_back(damped(static_cast<float>(value / body.unit)));
}

void Measurer::put(int person, std::span<float> measures) const {
  const Body& own = now_[person];
  auto next = std::ranges::copy(own.inner, measures.begin()).out;
  next = std::ranges::copy(own.outer, next).out;
  if (shape_.people > 1) {
    const Body& other = now_[1 - person];
    next = std::ranges::copy(other.inner, next).out;
    const auto links = std::ssize(shape_.tips) * std::ssize(shape_.tips);
    for (const int i : shape_.tips) {
      for (const int j : shape_.tips) {
        const auto apart = [&](const std::vector<Body>& bodies) {
          const Point line = bodies[person].places[i] - bodies[1 - person].places[j];
          return 2 * static_cast<float>(line.length()) / (own.unit + other.unit);
        };
        next[0] = std::log(apart(now_) + 0.3F);
        next[links] = damped(rate_ * (apart(now_) - apart(before_)));
        next[2 * links] = std::abs(next[links]);
        ++next;
      }
    }
    next += 2 * links;
  }
  std::ranges::copy(scores_, next);
}

}  // namespace skelkern::sequence
