#include "skeleton/geometry.hpp"

#include <algorithm>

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
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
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

Point left_to_right(const Clip& clip) {
  const Layout& layout = *clip.layout;
  Point sum;
  for (std::size_t pair = 0; pair < std::min(layout.left.size(), layout.right.size()); ++pair) {
    for (int frame = 0; frame < clip.frames; ++frame) {
      const Point across =
          point_at(clip, frame, layout.right[pair]) - point_at(clip, frame, layout.left[pair]);
      if (across.seen()) sum = sum + across;
    }
  }
  return sum * (1.0 / std::max(clip.frames, 1));
}

}  // namespace skelkern
