#include "skeleton/geometry.hpp"

#include <algorithm>
#include <string>

#include "base/places.hpp"
#include "base/quantile.hpp"

namespace skelkern {
namespace {

Point visible_mean(const Clip& clip, int frame, int person) {
  PointSums joints;
  for (int joint = 0; joint < clip.layout->size(); ++joint)
    joints.add(point_at(clip, frame, joint, person));
  return joints.mean();
}

// Bridges every gap and holds the ends. False if no point was seen.
bool complete_track(std::vector<Point>& track) {
  const int frames = static_cast<int>(track.size());
  int last = -1;
  for (int frame = 0; frame < frames; ++frame) {
    if (!track[frame].seen()) continue;
    for (int gap = last + 1; gap < frame; ++gap) {
      const double share = static_cast<double>(gap - last) / (frame - last);
      track[gap] = last < 0 ? track[frame] : track[last] * (1 - share) + track[frame] * share;
    }
    last = frame;
  }
  if (last >= 0) std::fill(track.begin() + last + 1, track.end(), track[last]);
  return last >= 0;
}

double median_of(std::vector<double>& values) {
  if (values.size() < 2) return values.empty() ? 0 : values[0];  // a stream asks at each frame
  return nth_smallest<double>(values, values.size() / 2);
}

double joint_spread(const Clip& clip) {
  std::vector<double> spreads;
  for (int frame = 0; frame < clip.frames; ++frame) {
    const Point mean = visible_mean(clip, frame, 0);
    PointSums offsets;
    for (int joint = 0; joint < clip.layout->size(); ++joint)
      offsets.add(point_at(clip, frame, joint) - mean);
    if (offsets.count > 1) spreads.push_back(std::sqrt(offsets.squares / offsets.count));
  }
  return median_of(spreads);
}

std::vector<int> both_sides(const Layout& layout, const std::string& part) {
  std::vector<int> joints;
  for (const char* side : {"_left", "_right"}) {
    const auto found = std::ranges::find(layout.joints, part + side);
    if (found == layout.joints.end()) return {};
    joints.push_back(static_cast<int>(found - layout.joints.begin()));
  }
  return joints;
}

}  // namespace

std::vector<Point> centres(const Clip& clip, int person) {
  const auto& joints = clip.layout->centre;
  std::vector<Point> track(clip.frames, joints.empty() ? unseen : Point{});
  for (int frame = 0; frame < clip.frames; ++frame) {
    for (const int joint : joints) {
      track[frame] = track[frame] + point_at(clip, frame, joint, person) * (1.0 / joints.size());
    }
  }
  if (complete_track(track)) return track;
  for (int frame = 0; frame < clip.frames; ++frame)
    track[frame] = visible_mean(clip, frame, person);
  return track;
}

std::vector<double> bone_lengths(const Clip& clip) {
  const Layout& layout = *clip.layout;
  std::vector<double> lengths(layout.joints.size());
  std::vector<double> squares;
  for (int joint = 0; joint < layout.size(); ++joint) {
    if (layout.parents[joint] < 0) continue;
    squares.clear();
    for (int frame = 0; frame < clip.frames; ++frame) {
      const Point bone =
          point_at(clip, frame, joint) - point_at(clip, frame, layout.parents[joint]);
      if (bone.seen()) squares.push_back(bone.squared());
    }
    lengths[joint] = std::sqrt(median_of(squares));
  }
  for (std::size_t joint = 0; joint < layout.mirror.size(); ++joint) {
    if (lengths[joint] == 0 && layout.parents[joint] >= 0)
      lengths[joint] = lengths[layout.mirror[joint]];
  }
  return lengths;
}

double body_size(const Clip& clip) {
  const auto lengths = bone_lengths(clip);
  double longest = 0;
  for (int joint = 0; joint < clip.layout->size(); ++joint) {
    double chain = 0;
    for (int at = joint; at >= 0; at = clip.layout->parents[at]) chain += lengths[at];
    longest = std::max(longest, chain);
  }
  constexpr double chain_per_spread = 2;  // as on a standing person
  return longest > 0 ? longest : chain_per_spread * joint_spread(clip);
}

Point left_to_right(const Clip& clip, int frame) {
  const Layout& layout = *clip.layout;
  PointSums lines;
  for (std::size_t pair = 0; pair < std::min(layout.left.size(), layout.right.size()); ++pair)
    lines.add(point_at(clip, frame, layout.right[pair]) - point_at(clip, frame, layout.left[pair]));
  return lines.sum;
}

Point left_to_right(const Clip& clip) {
  Point sum;
  for (int frame = 0; frame < clip.frames; ++frame) sum = sum + left_to_right(clip, frame);
  return sum * (1.0 / std::max(clip.frames, 1));
}

Point level_direction(Point line) {
  const double length = std::hypot(line.x, line.z);
  return length > 0 ? Point{line.x / length, 0, line.z / length} : Point{1, 0, 0};
}

Point stance(const Clip& clip) {
  const auto shoulders = both_sides(*clip.layout, "shoulder");
  auto feet = both_sides(*clip.layout, "ankle");
  if (feet.empty()) feet = both_sides(*clip.layout, "foot");
  if (shoulders.empty() || feet.empty()) return unseen;
  std::vector<Point> lines;
  for (int frame = 0; frame < clip.frames; ++frame) {
    const auto at = [&](int joint) { return point_at(clip, frame, joint); };
    const Point line = at(shoulders[0]) + at(shoulders[1]) - at(feet[0]) - at(feet[1]);
    if (line.seen()) lines.push_back(line);
  }
  const double stretched = quantile(each_of(lines, &Point::squared), 0.7);
  PointSums upright;
  for (const Point line : lines) {
    if (line.squared() >= 0.99 * stretched) upright.add(line);
  }
  return upright.sum * (1 / upright.sum.length());
}

std::vector<int> nearest_people(const Clip& clip) {
  const auto own = centres(clip);
  std::vector<int> nearest(clip.frames, -1);
  std::vector<double> gaps(clip.frames, NAN);
  for (int person = 1; person < clip.people; ++person) {
    const auto other = centres(clip, person);
    for (int frame = 0; frame < clip.frames; ++frame) {
      const double gap = (other[frame] - own[frame]).squared();
      if (!other[frame].seen() || gap >= gaps[frame]) continue;
      nearest[frame] = person;
      gaps[frame] = gap;
    }
  }
  return nearest;
}

std::vector<Point> partner_centres(const Clip& clip) {
  const auto nearest = nearest_people(clip);
  std::vector<Point> track(clip.frames, unseen);
  for (int person = 1; person < clip.people; ++person) {
    const auto other = centres(clip, person);
    for (int frame = 0; frame < clip.frames; ++frame) {
      if (nearest[frame] == person) track[frame] = other[frame];
    }
  }
  return track;
}

double duration_of(const Clip& clip) {
  constexpr double usual_rate = 30;
  const double timed = clip.times.empty() ? 0 : clip.times.back() - clip.times.front();
  if (timed > 0) return timed;
  const double first = static_cast<double>(clip.frame_number(0));
  return std::abs(static_cast<double>(clip.frame_number(clip.frames - 1)) - first) / usual_rate;
}

}  // namespace skelkern
