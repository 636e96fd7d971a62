#include "skeleton/wild_joints.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "skeleton/geometry.hpp"
#include "skeleton/preparation/temporal_steps.hpp"

namespace skelkern {
namespace {

// The diagonal of the box around the joints that are seen; 0 if there are none.
double pose_extent(const Clip& clip, int person, int frame, std::span<const int> without = {}) {
  constexpr double far = std::numeric_limits<double>::max();
  Point low{far, far, far};
  Point high = low * -1;
  for (int joint = 0; joint < clip.layout->size(); ++joint) {
    const Point at = point_at(clip, frame, joint, person);
    if (!at.seen() || std::ranges::find(without, joint) != without.end()) continue;
    low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
    high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
  }
  return low.x > high.x ? 0 : (high - low).length();
}

// The joints that are seen, with their distances from their median point, nearest first.
std::vector<std::pair<double, int>> joints_outwards(const Clip& clip, int person, int frame) {
  std::vector<std::pair<double, int>> joints;
  std::vector<Point> points;
  for (int joint = 0; joint < clip.layout->size(); ++joint) {
    if (clip.missing(person, frame, joint)) continue;
    joints.emplace_back(0, joint);
    points.push_back(point_at(clip, frame, joint, person));
  }
  if (points.empty()) return joints;
  Point median;
  for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
    const auto middle = points.begin() + std::ssize(points) / 2;
    std::ranges::nth_element(points, middle, {}, axis);
    median.*axis = (*middle).*axis;
  }
  for (auto& [distance, joint] : joints) {
    distance = (point_at(clip, frame, joint, person) - median).length();
  }
  std::ranges::sort(joints);
  return joints;
}

// `before` is the extent of the pose before, or 0 if there is none.
std::vector<int> wild_in_pose(const Clip& clip, int person, int frame, double before) {
  // A face and two hands, with no body between, leave gaps of several times their size. So a lesser
  // gap counts only for a few joints that have just leapt there.
  constexpr double sure_gap = 30;
  constexpr double gap_after_leap = 5;
  constexpr std::size_t most_leaping = 3;
  constexpr std::size_t fewest_staying = 4;
  const auto joints = joints_outwards(clip, person, frame);
  std::vector<int> wild;
  for (std::size_t first = joints.size() / 2 + 1; first < joints.size() && wild.empty(); ++first) {
    const double reach = joints[first - 1].first;
    const double distance = joints[first].first;
    const bool leapt = before > 0 && first >= fewest_staying &&
                       joints.size() - first <= most_leaping &&
                       distance > gap_after_leap * std::max(reach, before / 2);
    if (reach == 0 || !(leapt || distance > sure_gap * std::max(reach, before / 2))) continue;
    for (const auto& beyond : std::span(joints).subspan(first)) wild.push_back(beyond.second);
  }
  return wild;
}

std::vector<int> seen_joints(const Clip& clip, int person, int frame) {
  std::vector<int> joints;
  joints.reserve(clip.layout->joints.size());
  for (int joint = 0; joint < clip.layout->size(); ++joint) {
    if (!clip.missing(person, frame, joint)) joints.push_back(joint);
  }
  return joints;
}

// A tracker that has lost the body may give all its joints the sentinel.
std::vector<int> collapsed_pose(const Clip& clip, int person, int frame) {
  std::vector<int> joints = seen_joints(clip, person, frame);
  std::erase_if(joints,
                [&](int joint) { return point_at(clip, frame, joint, person).squared() == 0; });
  return joints.size() > 2 ? joints : std::vector<int>();
}

struct WildPoint {
  int person = 0;
  int frame = 0;
  int joint = 0;
};

std::vector<WildPoint> wild_points(const Clip& clip) {
  std::vector<WildPoint> points;
  for (int person = 0; person < clip.people; ++person) {
    WildJointFilter filter;
    // The first frame is judged by those after it.
    for (int frame = std::min(clip.frames - 1, 3); frame > 0; --frame)
      filter.find(clip, person, frame);
    for (int frame = 0; frame < clip.frames; ++frame) {
      for (const int joint : filter.find(clip, person, frame))
        points.push_back({person, frame, joint});
    }
  }
  return points;
}

}  // namespace

std::vector<int> WildJointFilter::find(const Clip& clip, int person, int frame) {
  constexpr double leap = 5;
  constexpr int longest_slip = 3;  // frames; a change of size that lasts is believed
  double extent = pose_extent(clip, person, frame);
  if (extent == 0) return extent_ > 0 ? collapsed_pose(clip, person, frame) : std::vector<int>();
  std::vector<int> wild;
  if (extent > 2 * extent_) wild = wild_in_pose(clip, person, frame, extent_);
  if (!wild.empty()) extent = pose_extent(clip, person, frame, wild);
  // With most joints wild, there is no body to tell them from, but the pose has changed its size.
  auto seen = seen_joints(clip, person, frame);
  const bool slipped = std::min(seen.size(), joints_) >= joints_of_steady_size &&
                       ((extent > leap * extent_ && seen.size() <= joints_) ||
                        (leap * extent < extent_ && seen.size() >= joints_));
  if (slipped && ++wild_poses_ <= longest_slip) return seen;
  if (extent > 0) std::tie(extent_, joints_, wild_poses_) = std::tuple(extent, seen.size(), 0);
  return wild;
}

void mend_wild_joints(Clip& clip) {
  const auto points = wild_points(clip);
  if (points.empty()) return;
  for (const auto& at : points) put_point(clip.point(at.person, at.frame, at.joint), unseen);
  constexpr int longest_bridge = 10;
  Clip bridged = clip;
  fill_gaps(bridged, longest_bridge);
  for (const auto& at : points) {
    put_point(clip.point(at.person, at.frame, at.joint),
              point_at(bridged, at.frame, at.joint, at.person));
  }
}

bool has_wild_joints(const Clip& clip) { return !wild_points(clip).empty(); }

}  // namespace skelkern
