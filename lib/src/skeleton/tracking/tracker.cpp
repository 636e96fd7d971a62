#include "skeleton/tracking/tracker.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <tuple>

namespace skelkern {
namespace {

constexpr std::size_t most_followed_in_frame = 32;
constexpr std::size_t most_open_trails = 64;
constexpr double leap = 0.2;  // in body sizes

// NaN if either was not seen.
double joint_distance(const float* a, const float* b, int axes) {
  double square = 0;
  for (int axis = 0; axis < axes; ++axis) square += std::pow(double{a[axis]} - b[axis], 2);
  return std::sqrt(square);
}

// Ties go by content, so that the order of the bodies plays no part.
std::vector<std::size_t> by_prominence(std::span<const SeenBody> bodies) {
  std::vector<std::size_t> order;
  for (std::size_t body = 0; body < bodies.size(); ++body) {
    if (bodies[body].joints > 0) order.push_back(body);
  }
  std::ranges::sort(order, [&](std::size_t first, std::size_t second) {
    const SeenBody& a = bodies[first];
    const SeenBody& b = bodies[second];
    if (a.prominence() != b.prominence()) return a.prominence() > b.prominence();
    return std::memcmp(a.pose.data(), b.pose.data(), a.pose.size_bytes()) < 0;
  });
  order.resize(std::min(order.size(), most_followed_in_frame));
  return order;
}

}  // namespace

SeenBody::SeenBody(std::span<const float> its_pose, int axes, int its_id)
    : pose(its_pose), id(its_id) {
  std::array<double, 3> low{};
  std::array<double, 3> high{};
  for (std::size_t at = 0; at < pose.size(); at += axes) {
    if (std::isnan(pose[at] + pose[at + 1] + pose[at + axes - 1])) continue;
    for (int axis = 0; axis < axes; ++axis) {
      const double value = pose[at + axis];
      low[axis] = joints == 0 ? value : std::min(low[axis], value);
      high[axis] = joints == 0 ? value : std::max(high[axis], value);
    }
    ++joints;
  }
  size = std::hypot(high[0] - low[0], high[1] - low[1], high[2] - low[2]);
}

bool lie_apart(std::span<const float> a, std::span<const float> b, int axes) {
  constexpr int fewest_joints = 5;  // with fewer, a body has no size to speak of
  const SeenBody body(a, axes);
  int far = 0;
  for (std::size_t at = 0; at < a.size(); at += axes)
    far += joint_distance(&a[at], &b[at], axes) > leap * body.size ? 1 : 0;
  return body.joints >= fewest_joints && 2 * far > body.joints;
}

// The mean distance between like joints, in body sizes. It is infinite beyond what a person could
// move, and raised for a fragment or a stale trail, which must not take a whole body's place.
double Tracker::unlikeness(const Trail& trail, const SeenBody& body, int axes, std::size_t frame) {
  double sum = 0;
  int shared = 0;
  for (std::size_t at = 0; at < trail.pose.size(); at += axes) {
    const double distance = joint_distance(&trail.pose[at], &body.pose[at], axes);
    if (std::isnan(distance)) continue;
    sum += distance;
    ++shared;
  }
  const double size = std::max(trail.size, body.size);
  const double absence = std::min(static_cast<double>(frame - trail.frame - 1), 10.0);
  const double unmatched = 1 - static_cast<double>(std::min(trail.joints, body.joints)) /
                                   std::max(trail.joints, body.joints);
  constexpr double stride = 0.5;         // in body sizes: the most from one frame to the next
  constexpr double stride_unseen = 0.1;  // and the more for each frame of absence
  constexpr double fragment_cost = 0.25;
  constexpr double absence_cost = 0.02;
  const double cost = shared == 0 || sum > shared * size * (stride + stride_unseen * absence)
                          ? HUGE_VAL
                          : (size > 0 ? sum / shared / size : 0) + fragment_cost * unmatched +
                                absence_cost * absence;
  // An id settles a close call. Beyond that, it stands unless another trail fits several times as
  // well.
  if (body.id < 0 || body.id != trail.id) return cost;
  return cost < leap / 2 ? -1 : cost < leap ? cost / 6 : std::min(cost / 3, 0.95 * leap);
}

void Tracker::extend(Trail& trail, const SeenBody& body, std::size_t frame) {
  trail.pose.resize(body.pose.size(), NAN);
  for (std::size_t at = 0; at < body.pose.size(); ++at) {
    if (!std::isnan(body.pose[at])) trail.pose[at] = body.pose[at];
  }
  for (Trail& other : trails_) {
    if (other.id == body.id) other.id = -1;
  }
  if (trail.match.seat >= 0) seat_filled_[trail.match.seat] = frame;
  std::tie(trail.frame, trail.id, trail.joints, trail.size) =
      std::tuple(frame, body.id, body.joints, body.size);
}

// Someone who is lost and found elsewhere is the same person, unless both are seen at once. So a
// newcomer takes the seat that has been empty longest, and a new one only if all are filled.
void Tracker::seat_newcomer(Trail& trail) {
  const auto seat = std::ranges::min_element(seat_filled_);
  trail.match.seat = static_cast<int>(seat - seat_filled_.begin());
  if (seat == seat_filled_.end() || *seat == trail.frame) {
    trail.match.seat = static_cast<int>(seat_filled_.size());
    seat_filled_.emplace_back();
  }
  seat_filled_[trail.match.seat] = trail.frame;
  for (Trail& other : trails_) {
    if (&other != &trail && other.match.seat == trail.match.seat) other.match.seat = -1;
  }
}

std::vector<Tracker::Match> Tracker::follow(std::span<const SeenBody> bodies, int axes,
                                            std::size_t frame) {
  const auto order = by_prominence(bodies);
  std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
  for (std::size_t trail = 0; trail < trails_.size(); ++trail) {
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
      const double cost = unlikeness(trails_[trail], bodies[order[rank]], axes, frame);
      if (std::isfinite(cost)) pairs.emplace_back(cost, trail, rank);
    }
  }
  std::ranges::sort(pairs);  // the likest first
  std::vector<std::size_t> trail_of(order.size(), SIZE_MAX);
  for (const auto& [cost, trail, rank] : pairs) {
    if (trail_of[rank] != SIZE_MAX || trails_[trail].frame == frame) continue;
    extend(trails_[trail_of[rank] = trail], bodies[order[rank]], frame);
  }

  std::vector<Match> matches(bodies.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const bool is_new = trail_of[rank] == SIZE_MAX;
    Trail& trail =
        is_new ? trails_.emplace_back(Trail{{.trail = begun_++}}) : trails_[trail_of[rank]];
    if (is_new) extend(trail, bodies[order[rank]], frame);
    if (trail.match.seat < 0) seat_newcomer(trail);
    matches[order[rank]] = trail.match;
  }
  std::ranges::stable_sort(trails_, std::greater{}, &Trail::frame);
  trails_.resize(std::min(trails_.size(), most_open_trails));
  return matches;
}

Clip Tracker::seated(const Clip& clip, int frame, std::span<const int> ids) {
  const int axes = clip.layout->axes;
  std::vector<SeenBody> bodies;
  for (int person = 0; person < clip.people; ++person)
    bodies.emplace_back(clip.pose(person, frame), axes, ids.empty() ? person : ids[person]);
  const auto matches = follow(bodies, axes, frames_seated_++);

  Clip result = clip.slice(frame, 1);
  result.people = std::max(std::ranges::max(matches, {}, &Match::seat).seat + 1, 1);
  result.coordinates.assign(result.people * bodies.front().pose.size(), NAN);
  result.confidences.clear();
  for (int person = 0; person < clip.people; ++person) {
    if (matches[person].seat >= 0) result.set_pose(matches[person].seat, 0, clip, person, frame);
  }
  return result;
}

}  // namespace skelkern
