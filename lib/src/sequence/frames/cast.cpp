#include "sequence/frames/cast.hpp"

#include <algorithm>

#include "skeleton/geometry.hpp"
#include "skeleton/preparation/temporal_steps.hpp"

namespace skelkern::sequence {
namespace {

double stray_of(const Clip& clip, int joint) {
  PointSums track;
  for (int frame = 0; frame < clip.frames; ++frame) track.add(point_at(clip, frame, joint));
  if (track.count == 0) return 0;
  return std::sqrt(std::max(track.squares / track.count - track.mean().squared(), 0.0));
}

bool within_reach(const Clip& clip, int actor, int other) {
  const double reach = body_size(alone(clip, actor));
  const auto here = centres(clip, actor);
  const auto there = centres(clip, other);
  for (int frame = 0; frame < clip.frames; ++frame) {
    if ((there[frame] - here[frame]).length() < reach) return true;
  }
  return false;
}

}  // namespace

std::vector<int> followed_joints(const Layout& layout) {
  constexpr std::size_t fewest = 6;
  constexpr std::size_t most = 24;
  const auto among = [](const std::vector<int>& joints, int joint) {
    return std::find(joints.begin(), joints.end(), joint) != joints.end();
  };
  std::vector<int> all;
  std::vector<int> telling;
  for (int joint = 0; joint < layout.size(); ++joint) {
    if (among(layout.detail, joint)) continue;
    all.push_back(joint);
    if (among(layout.limbs, joint) || !among(layout.parents, joint)) telling.push_back(joint);
  }
  if (telling.size() < fewest) telling = all;
  std::vector<int> joints(std::min(telling.size(), most));
  for (std::size_t i = 0; i < joints.size(); ++i)
    joints[i] = telling[i * telling.size() / joints.size()];
  return joints;
}

bool in_view(const Clip& clip, int frame) {
  for (int joint = 0; joint < clip.layout->size(); ++joint) {
    if (point_at(clip, frame, joint).squared() > 0) return true;
  }
  return false;
}

void hold(Clip& held, const Clip& clip, int frame) {
  PointSums steps;
  for (int joint = 0; joint < clip.layout->size(); ++joint)
    steps.add(point_at(clip, frame, joint) - point_at(held, 0, joint));
  const Point shift = steps.count > 0 ? steps.mean() : Point{};
  for (int joint = 0; joint < clip.layout->size(); ++joint) {
    const Point point = point_at(clip, frame, joint);
    put_point(held.point(0, 0, joint), point.seen() ? point : point_at(held, 0, joint) + shift);
  }
}

Clip with_people(const Clip& clip, std::span<const int> people) {
  Clip some = clip;
  some.people = static_cast<int>(people.size());
  for (const auto array : {&Clip::coordinates, &Clip::confidences}) {
    const std::size_t each = (clip.*array).size() / clip.people;
    (some.*array).resize(people.size() * each);
    for (std::size_t place = 0; place < people.size(); ++place)
      std::copy_n((clip.*array).data() + people[place] * each, each,
                  (some.*array).data() + place * each);
  }
  return some;
}

std::vector<double> liveliness(const Clip& clip, double seconds) {
  constexpr double jitter = 0.06;  // seconds
  std::vector<double> lively;
  for (int person = 0; person < clip.people; ++person) {
    const Clip own = alone(clip, person);
    const Clip smooth =
        smoothed(own, std::min(jitter * clip.frames / std::max(seconds, jitter), 8.0));
    double most = 0;
    for (const int joint : followed_joints(*clip.layout))
      most = std::max(most, stray_of(smooth, joint));
    const double size = body_size(own);
    lively.push_back(size > 0 ? most / size : most);
  }
  return lively;
}

bool stands_by(std::span<const double> lively, int person) {
  return lively[person] < std::min(still_liveliness, std::ranges::max(lively));
}

std::vector<int> cast_around(const Clip& clip, std::span<const double> lively, int actor,
                             int most) {
  std::vector<int> cast{actor};
  for (int other = 0; most > 1 && other < clip.people; ++other) {
    if (other != actor && (lively[other] >= still_liveliness || within_reach(clip, actor, other)))
      cast.push_back(other);
  }
  std::stable_sort(cast.begin() + 1, cast.end(),
                   [&](int a, int b) { return lively[a] > lively[b]; });
  cast.resize(std::min<std::size_t>(cast.size(), most));
  return cast;
}

}  // namespace skelkern::sequence
