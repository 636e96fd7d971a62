#include "layouts/body_check.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "codecs/text/words.hpp"
#include "layouts/anatomy.hpp"
#include "skeleton/geometry.hpp"

namespace skelkern {
namespace {

// Two joints, and the centimetres between them. They need not be a bone of any layout.
constexpr std::string_view body_lengths =
    "shoulder* elbow* 29, elbow* wrist* 26, hip* knee* 42, knee* ankle* 41, shoulder* hip* 50, "
    "shoulder_left shoulder* 35, hip_left hip* 20, nose eye* 5, nose ear* 11, nose shoulder* 27, "
    "head shoulder* 30, neck shoulder* 19, wrist* index* 9, wrist* hand* 8, ankle* heel* 6";
constexpr std::string_view hand_lengths =
    "base* thumbcmc* 3.5, thumbcmc* thumbmcp* 3.7, thumbmcp* thumbip* 3.1, thumbip* thumbtip* 2.5, "
    "base* indexmcp* 9, base* middlemcp* 8.8, base* ringmcp* 8.3, base* pinkymcp* 8, "
    "indexmcp* middlemcp* 2.1, middlemcp* ringmcp* 1.9, ringmcp* pinkymcp* 1.9, "
    "indexmcp* indexpip* 3.8, indexpip* indexdip* 2.3, indexdip* indextip* 2, "
    "middlemcp* middlepip* 4.2, middlepip* middledip* 2.6, middledip* middletip* 2.1, "
    "ringmcp* ringpip* 3.9, ringpip* ringdip* 2.4, ringdip* ringtip* 2, "
    "pinkymcp* pinkypip* 3.1, pinkypip* pinkydip* 1.9, pinkydip* pinkytip* 1.8";
constexpr std::size_t least_bones = 6;
constexpr std::size_t frames_checked = 16;

using JointsByName = std::map<std::string, int>;
using Pose = std::span<const float>;

void add_bones(std::string_view lengths, const std::string& side, const JointsByName& joints,
               BodyCheck::Part& part) {
  for (auto row : split(lengths, ',')) {
    const auto take_joint = [&] {
      std::string name(take_word(row));
      if (name.ends_with('*')) name.replace(name.size() - 1, 1, side);
      return joints.contains(name) ? joints.at(name) : -1;
    };
    const BodyCheck::Bone bone{take_joint(), take_joint(), number_in(take_word(row)).value_or(0)};
    if (bone.from >= 0 && bone.to >= 0 && bone.from != bone.to) part.bones.push_back(bone);
  }
}

// Of those that are not NaN; NaN if there are none.
double quantile_of(std::vector<double> values, double share) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty()) return NAN;
  const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

double mean_of(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  return values.empty()
             ? NAN
             : std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

Point arrow_between(Pose pose, int axes, int from, int to) {
  const auto step = [&](int axis) {
    return double{pose[to * axes + axis]} - pose[from * axes + axis];
  };
  return {step(0), step(1), axes == 3 ? step(2) : 0};
}

// Frames spread evenly over those in which the first person is seen.
std::vector<int> frames_to_check(const Clip& clip) {
  const auto is_seen = [](float value) { return !std::isnan(value); };
  std::vector<int> seen;
  for (int frame = 0; frame < clip.frames; ++frame) {
    if (std::ranges::any_of(clip.pose(0, frame), is_seen)) seen.push_back(frame);
  }
  std::vector<int> chosen;
  for (std::size_t i = 0; i < seen.size(); i += 1 + seen.size() / frames_checked)
    chosen.push_back(seen[i]);
  return chosen;
}

// A bone that points at the camera looks short, so its length is taken from near its longest.
BodyFit fit_of_part(const BodyCheck::Part& part, std::span<const Pose> poses, int axes, bool flat) {
  std::vector<std::vector<double>> lengths;
  std::vector<double> scales;
  for (const auto& bone : part.bones) {
    auto& own = lengths.emplace_back();
    for (const Pose pose : poses) {
      const Point arrow = arrow_between(pose, axes, bone.from, bone.to);
      own.push_back(Point{arrow.x, arrow.y, flat ? 0 : arrow.z}.length());
    }
    scales.push_back(quantile_of(own, 0.75) / bone.length);
  }
  const double scale = quantile_of(scales, 0.5);
  const auto gap = [&](double a, double b) {
    return std::abs(std::log((a + part.slack) / (b + part.slack)));
  };
  std::vector<double> errors;
  std::vector<double> changes;
  for (std::size_t i = 0; i < scales.size() && scale > 0; ++i) {
    if (std::isnan(scales[i])) continue;
    const double length = part.bones[i].length;
    errors.push_back(gap(length * scales[i] / scale, length));
    for (std::size_t frame = 1; frame < poses.size(); ++frame)
      changes.push_back(gap(lengths[i][frame] / scale, lengths[i][frame - 1] / scale));
  }
  if (errors.size() < least_bones) return {};
  const bool frozen = quantile_of(changes, 1) == 0;  // one pose, however often, shows no steadiness
  return {mean_of(errors), frozen ? NAN : quantile_of(changes, 0.5)};
}

// The volume that three directions span, which a mirror turns negative.
double volume_of(Point a, Point b, Point c) {
  return (a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) +
          a.z * (b.x * c.y - b.y * c.x)) /
         (a.length() * b.length() * c.length());
}

enum Limb { hip_at, knee_at, ankle_at, shoulder_at, wrist_at, joints_a_side };

double handedness(std::span<const int> limbs, std::span<const Pose> poses) {
  std::vector<double> signs;
  for (const Pose pose : poses) {
    const auto leftward = [&](Limb at) {
      return arrow_between(pose, 3, limbs[joints_a_side + at], limbs[at]);
    };
    for (const auto side : {limbs.first(joints_a_side), limbs.last(joints_a_side)}) {
      const auto along = [&](Limb from, Limb to) {
        return arrow_between(pose, 3, side[from], side[to]);
      };
      signs.push_back(
          volume_of(along(hip_at, knee_at), along(knee_at, ankle_at), leftward(hip_at)));
      signs.push_back(volume_of(leftward(shoulder_at), along(hip_at, shoulder_at),
                                along(shoulder_at, wrist_at)));
    }
  }
  return mean_of(signs);
}

double apartness(const Clip& clip, int one, int other, std::span<const int> frames) {
  std::vector<double> gaps;
  for (const int frame : frames) {
    std::array<std::vector<double>, 3> offsets;
    double size = 0;
    for (int joint = 0, first = -1; joint < clip.layout->size(); ++joint) {
      if (clip.missing(one, frame, joint)) continue;
      if (first < 0) first = joint;
      size = std::max(
          size, arrow_between(clip.pose(one, frame), clip.layout->axes, first, joint).length());
      for (int axis = 0; axis < clip.layout->axes; ++axis)
        offsets[axis].push_back(clip.point(other, frame, joint)[axis] -
                                clip.point(one, frame, joint)[axis]);
    }
    const double depth = clip.layout->axes == 3 ? mean_of(offsets[2]) : 0;
    gaps.push_back(Point{mean_of(offsets[0]), mean_of(offsets[1]), depth}.length() / size);
  }
  return quantile_of(gaps, 0.5);
}

}  // namespace

BodyCheck::BodyCheck(const Layout& layout) : axes_(layout.axes), parts_{{.slack = 8}} {
  JointsByName joints;
  for (int joint = 0; joint < layout.size(); ++joint) {
    if (!layout.joints[joint].starts_with("face_"))
      joints.emplace(anatomical_name(layout.joints[joint]), joint);
  }
  for (const std::string side : {"", "_left", "_right"}) {
    for (const auto* wrist : {"handwrist", "wrist"}) {
      if (joints.contains(wrist + side)) joints.emplace("base" + side, joints[wrist + side]);
    }
    add_bones(hand_lengths, side, joints, parts_.emplace_back(Part{.slack = 1.5}));
    if (side.empty()) continue;
    add_bones(body_lengths, side, joints, parts_.front());
    for (const auto* name : {"hip", "knee", "ankle", "shoulder", "wrist"}) {
      if (joints.contains(name + side)) limbs_.push_back(joints[name + side]);
    }
  }
  if (axes_ != 3 || limbs_.size() != 2 * joints_a_side) limbs_.clear();
}

BodyFit BodyCheck::operator()(const Clip& clip) const {
  const auto frames = frames_to_check(clip);
  std::vector<Pose> poses;
  for (const int frame : frames) poses.push_back(clip.pose(0, frame));
  BodyFit fit;
  for (const auto& part : parts_) {
    // A depth that was estimated from a picture has a scale of its own, and is better left out.
    const BodyFit deep = fit_of_part(part, poses, axes_, false);
    const BodyFit flat = fit_of_part(part, poses, axes_, true);
    fit.misshapen = std::fmax(fit.misshapen, std::fmin(deep.misshapen, flat.misshapen));
    fit.unsteady = std::fmax(fit.unsteady, deep.unsteady);
  }
  if (!limbs_.empty()) fit.handed = handedness(limbs_, poses);
  for (int other = 1; other < clip.people; ++other) {
    for (int one = 0; one < other; ++one)
      fit.apart = std::fmin(fit.apart, apartness(clip, one, other, frames));
  }
  return fit;
}

BodyFit usual_fit(std::span<const BodyFit> fits) {
  BodyFit usual;
  for (const auto measure :
       {&BodyFit::misshapen, &BodyFit::unsteady, &BodyFit::handed, &BodyFit::apart}) {
    std::vector<double> values;
    for (const BodyFit& fit : fits) values.push_back(fit.*measure);
    usual.*measure = quantile_of(std::move(values), 0.5);
  }
  return usual;
}

double usual_step(std::span<const float> values, std::size_t per_point, std::size_t shift) {
  constexpr std::size_t most_points = 4096;
  const auto is_seen = [](const float* point) {
    return std::abs(point[0]) + std::abs(point[1]) > 0 && (point[0] != -1 || point[1] != -1);
  };
  std::vector<double> steps;
  for (std::size_t at = 0;
       at + (shift + 1) * per_point <= values.size() && steps.size() < most_points;
       at += per_point) {
    const float* from = &values[at];
    const float* to = from + shift * per_point;
    if (is_seen(from) && is_seen(to)) steps.push_back(std::hypot(to[0] - from[0], to[1] - from[1]));
  }
  const double wild = quantile_of(steps, 0.95);  // a wild value must not decide
  std::erase_if(steps, [&](double step) { return !(step <= wild); });
  return mean_of(std::move(steps));
}

}  // namespace skelkern
