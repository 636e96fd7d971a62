#include "skeleton/preparation/spatial_steps.hpp"

#include <algorithm>
#include <numbers>

#include "base/places.hpp"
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
  const Point across = level_direction(left_to_right(clip));
  move_points(clip, [&](Point point, int) { return facing_forward(point, across); });
}

void face_forward_frames(Clip& clip) {
  constexpr int reach = 2;  // frames; hips and shoulders are too narrow to trust one
  std::vector<Point> lines(clip.frames);
  for (int frame = 0; frame < clip.frames; ++frame) {
    const Point line = left_to_right(clip, frame);
    for (int near = std::max(frame - reach, 0); near <= frame + reach && near < clip.frames; ++near)
      lines[near] = lines[near] + line;
  }
  move_points(clip, [across = each_of(lines, level_direction)](Point point, int frame) {
    return facing_forward(point, across[frame]);
  });
}

void face_partner(Clip& clip) {
  const auto own = centres(clip);
  const auto other = partner_centres(clip);
  PointSums lines;
  for (int frame = 0; frame < clip.frames; ++frame) lines.add(other[frame] - own[frame]);
  const Point across = level_direction({lines.sum.z, 0, -lines.sum.x});
  move_points(clip, [&](Point point, int) { return facing_forward(point, across); });
}

void level(Clip& clip, double most_degrees) {
  const Point up = stance(clip);
  const double sine = std::hypot(up.x, up.z);
  if (!(sine > 0) || clip.layout->axes < 3) return;
  const double lean = std::atan2(sine, up.y);
  const double most = most_degrees * std::numbers::pi / 180;
  const double turn = std::clamp(3 * most - 2 * lean, 0.0, lean);  // fades out by 1.5 × most
  const Point out = level_direction(up);
  const double cos = std::cos(turn);
  const double sin = std::sin(turn);
  move_points(clip, [&](Point point, int) {
    const double along = point.dot(out);
    return point + out * (along * (cos - 1) - point.y * sin) +
           Point{0, point.y * (cos - 1) + along * sin, 0};
  });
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
