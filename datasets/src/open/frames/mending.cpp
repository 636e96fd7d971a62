#include "open/frames/mending.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "codecs/limits.hpp"
#include "skeleton/geometry.hpp"

namespace skelkern {

WildValues mask_wild_values(Clip& clip) {
  const auto sound = [](float value) {
    return std::abs(value) <= static_cast<float>(limits::coordinate);
  };
  std::ranges::replace_if(clip.scores, std::not_fn(sound), NAN);
  WildValues wild;
  auto& values = clip.coordinates;
  if (std::count_if(values.begin(), values.end(), sound) == std::ssize(values))
    return wild;  // vectorises
  const int axes = clip.layout->axes;
  for (auto odd = values.begin();
       (odd = std::find_if_not(odd, values.end(), sound)) != values.end();) {
    const auto place = (odd - values.begin()) / axes;
    if (!std::isnan(*odd) && wild.count++ == 0) {
      wild.joint = static_cast<int>(place % clip.layout->size());
      wild.frame = static_cast<int>(place / clip.layout->size() % clip.frames);
    }
    odd = std::fill_n(values.begin() + place * axes, axes, NAN);
  }
  return wild;
}

bool attach_hands(Clip& clip) {
  constexpr float nearly_zero = 1e-4F;
  const Layout& layout = *clip.layout;
  if (layout.axes != 3) return false;
  bool moved = false;
  for (int wrist = 0; wrist < layout.size(); ++wrist) {
    if (!layout.joints[wrist].starts_with("hand_wrist_")) continue;
    std::vector<int> hand;
    for (int joint = 0; joint < layout.size(); ++joint) {
      int above = joint;
      while (above >= 0 && above != wrist) above = layout.parents[above];
      if (above == wrist) hand.push_back(joint);
    }
    for (int pose = 0; pose < clip.people * clip.frames; ++pose) {
      const auto at = [&](int joint) {
        return clip.point(pose / clip.frames, pose % clip.frames, joint);
      };
      // A hand at the origin on every axis was centred on its wrist on purpose.
      if (!(std::abs(at(wrist)[2]) < nearly_zero) || (at(wrist)[0] == 0 && at(wrist)[1] == 0))
        continue;
      int arm = layout.parents[wrist];  // or, if that is unseen, the next joint up the arm
      while (arm >= 0 && std::isnan(at(arm)[2])) arm = layout.parents[arm];
      if (arm < 0 || std::abs(at(arm)[2]) < nearly_zero) continue;
      for (const int joint : hand) at(joint)[2] += at(arm)[2];
      moved = true;
    }
  }
  return moved;
}

bool undo_picture_shares(Clip& clip, double aspect, int height_axis) {
  constexpr double largest_share = 10;  // trackers guess at joints far outside the picture
  const std::size_t axes = clip.layout->axes;
  PointSums points;
  int left_of_origin = 0;
  for (std::size_t at = 0; at < clip.coordinates.size(); at += axes) {
    points.add({clip.coordinates[at], clip.coordinates[at + 1]});
    left_of_origin += clip.coordinates[at + 1 - height_axis] < 0 ? 1 : 0;
  }
  const double mean_square = points.squares / points.count;
  const bool about_origin =
      2 * points.mean().squared() < mean_square && 10 * left_of_origin > points.count;
  if (mean_square > largest_share * largest_share || about_origin) return false;
  for (std::size_t at = 0; at < clip.coordinates.size(); ++at) {
    if (static_cast<int>(at % axes) != height_axis)
      clip.coordinates[at] *= static_cast<float>(aspect);
  }
  return true;
}

void mirror_bodies(Clip& clip) {
  for (std::size_t x = 0; x < clip.coordinates.size(); x += clip.layout->axes)
    clip.coordinates[x] = 0 - clip.coordinates[x];  // which leaves no -0
}

}  // namespace skelkern
