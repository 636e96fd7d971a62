#include "skeleton/preparation/spatial_steps.hpp"

#include "skeleton/geometry.hpp"

namespace skelkern {
namespace {

template <class Move>
void move_points(Clip& clip, const Move& move) {
  for (int person = 0; person < clip.people; ++person) {
    for (int frame = 0; frame < clip.frames; ++frame) {
      for (int joint = 0; joint < clip.layout->size(); ++joint) {
        put_point(clip.point(person, frame, joint),
                  move(point_at(clip, frame, joint, person), frame));
      }
    }
  }
}

}  // namespace

void centre_clip(Clip& clip) {
  PointSums track;
  for (const Point centre : centres(clip)) track.add(centre);
  if (track.count == 0) return;
  move_points(clip, [mean = track.mean()](Point point, int) { return point - mean; });
}

void centre_frames(Clip& clip) {
  move_points(clip,
              [track = centres(clip)](Point point, int frame) { return point - track[frame]; });
}

void scale_body(Clip& clip, double size) {
  const double own = body_size(clip);
  if (own > 0)
    move_points(clip, [factor = size / own](Point point, int) { return point * factor; });
}

void face_forward(Clip& clip) {
  const Point across = left_to_right(clip);
  const double length = std::hypot(across.x, across.z);
  if (length == 0) return;
  const Point unit{across.x / length, 0, across.z / length};
  move_points(clip, [&](Point point, int) { return facing_forward(point, unit); });
}

void steady_limb_lengths(Clip& clip) {
  const auto& parents = clip.layout->parents;
  const auto lengths = bone_lengths(clip);
  std::vector<Point> stretch(parents.size());
  for (int frame = 0; frame < clip.frames; ++frame) {
    for (int joint = 0; joint < clip.layout->size(); ++joint) {
      const Point bone = parents[joint] < 0
                             ? unseen
                             : point_at(clip, frame, joint) - point_at(clip, frame, parents[joint]);
      stretch[joint] = bone.length() > 0 ? bone * (lengths[joint] / bone.length() - 1) : Point{};
    }
    for (int joint = 0; joint < clip.layout->size(); ++joint) {
      Point moved = point_at(clip, frame, joint);
      for (int at = joint; at >= 0; at = parents[at]) moved = moved + stretch[at];
      put_point(clip.point(0, frame, joint), moved);
    }
  }
}

}  // namespace skelkern
