#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "skelkern/clip.hpp"

// Measures of a clip's first person. What was not seen is NaN.

namespace skelkern {

/// A 2-D point has z = 0.
struct Point {
  double x = 0;
  double y = 0;
  double z = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y, z + other.z}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y, z - other.z}; }
  Point operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
  double dot(Point other) const { return x * other.x + y * other.y + z * other.z; }
  double squared() const { return x * x + y * y + z * z; }
  double length() const { return std::sqrt(squared()); }
  bool seen() const { return !std::isnan(x + y + z); }
};

inline constexpr Point unseen{NAN, NAN, NAN};

/// Sums over the points that were seen.
struct PointSums {
  Point sum{};
  double squares = 0;
  int count = 0;

  void add(Point point) {
    if (!point.seen()) return;
    sum = sum + point;
    squares += point.squared();
    ++count;
  }
  Point mean() const { return count > 0 ? sum * (1.0 / count) : unseen; }
};

/// Turned about the vertical so that `across`, which is 1 long from above, points along +x.
inline Point facing_forward(Point point, Point across) {
  return {across.x * point.x + across.z * point.z, point.y,
          across.x * point.z - across.z * point.x};
}

inline Point point_at(const Clip& clip, int frame, int joint, int person = 0) {
  const auto at = clip.point(person, frame, joint);
  return {at[0], at[1], at.size() > 2 ? at[2] : 0.0};
}

inline void put_point(std::span<float> at, Point point) {
  at[0] = static_cast<float>(point.x);
  at[1] = static_cast<float>(point.y);
  if (at.size() > 2) at[2] = static_cast<float>(point.z);
}

/// The body's origin in each frame. Where a centre joint is missing the origin is interpolated;
/// if the centre is never seen, or the layout has none, the mean of the visible joints serves.
std::vector<Point> centres(const Clip& clip, int person = 0);

/// For each joint, the median length of the bone above it, or of its twin's; 0 if there is none.
std::vector<double> bone_lengths(const Clip& clip);

/// The longest chain of bones; with no bones, a like multiple of the joints' spread.
double body_size(const Clip& clip);

/// The line from the left side to the right, summed over the pairs that are seen.
Point left_to_right(const Clip& clip, int frame);
/// Its mean over the frames.
Point left_to_right(const Clip& clip);

/// As seen from above, and 1 long; +x if that shows no direction.
Point level_direction(Point line);

/// The mean direction from the feet to the shoulders, over the frames in which they are furthest
/// apart: whoever stands keeps the one above the other. Unseen if the clip lacks either.
Point stance(const Clip& clip);

/// In each frame, which of the other people is nearest; −1 if nobody is there.
std::vector<int> nearest_people(const Clip& clip);
/// That person's origin.
std::vector<Point> partner_centres(const Clip& clip);

/// From the first frame to the last. Frames without times are taken to come 30 a second.
double duration_of(const Clip& clip);

}  // namespace skelkern
