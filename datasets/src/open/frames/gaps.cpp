#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "codecs/limits.hpp"
#include "open/frames/mending.hpp"
#include "skeleton/stretches.hpp"

namespace skelkern {
namespace {

bool at_zero(std::span<const float> point) {
  return point[0] == 0 && point[1] == 0 && point.back() == 0;
}

bool is_off_zero(const Clip& clip, int person, int frame, int joint) {
  return !clip.missing(person, frame, joint) && !at_zero(clip.point(person, frame, joint));
}

// Whether zero lies within the body: no further from its nearest joint than a limb is long.
bool surrounds_zero(const Clip& clip, int person, int frame) {
  std::array<float, 3> low{INFINITY, INFINITY, INFINITY};
  std::array<float, 3> high{-INFINITY, -INFINITY, -INFINITY};
  float nearest = INFINITY;
  for (int joint = 0; joint < clip.layout->size(); ++joint) {
    const auto point = clip.point(person, frame, joint);
    if (!is_off_zero(clip, person, frame, joint)) continue;
    nearest = std::min(nearest, std::hypot(point[0], point[1], point.size() == 3 ? point[2] : 0));
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
      low[axis] = std::min(low[axis], point[axis]);
      high[axis] = std::max(high[axis], point[axis]);
    }
  }
  return nearest < 0.75F * std::max({high[0] - low[0], high[1] - low[1], high[2] - low[2]});
}

bool always_at_zero(const Clip& clip, int person, int joint) {
  for (int frame = 0; frame < clip.frames; ++frame) {
    if (is_off_zero(clip, person, frame, joint)) return false;
  }
  return true;
}

void mask_minus_ones(Clip& clip) {
  const int axes = clip.layout->axes;
  for (auto point = clip.coordinates.begin(); point != clip.coordinates.end(); point += axes) {
    if (point[0] == -1 && point[1] == -1 && point[axes - 1] == -1) std::fill_n(point, axes, NAN);
  }
}

}  // namespace

void mask_zeros(Clip& clip) {
  mask_minus_ones(clip);
  if (std::ranges::find(clip.coordinates, 0.0F) == clip.coordinates.end()) return;
  const Layout& layout = *clip.layout;
  std::vector<std::vector<int>> children(layout.joints.size());
  for (int joint = 0; joint < layout.size(); ++joint) {
    if (layout.parents[joint] >= 0) children[layout.parents[joint]].push_back(joint);
  }
  const bool boneless = std::ranges::count(layout.parents, -1) == layout.size();
  for (int person = 0; person < clip.people; ++person) {
    for (int joint = 0; joint < layout.size(); ++joint) {
      const auto& below = children[joint];
      const bool may_be_origin =
          (below.size() > 1 || boneless || (layout.parents[joint] < 0 && !below.empty())) &&
          always_at_zero(clip, person, joint);
      for (int frame = 0; frame < clip.frames; ++frame) {
        const auto point = clip.point(person, frame, joint);
        if (!at_zero(point)) continue;
        const auto is_seen = [&](int child) { return is_off_zero(clip, person, frame, child); };
        const bool is_origin = may_be_origin && (boneless || std::ranges::any_of(below, is_seen)) &&
                               surrounds_zero(clip, person, frame);
        if (!is_origin) std::fill(point.begin(), point.end(), NAN);
      }
    }
  }
}

void restore_absent_frames(Clip& clip) {
  const auto& numbers = clip.frame_numbers;
  if (numbers.size() < 2) return;
  const auto length = static_cast<std::size_t>(numbers.back() - numbers.front() + 1);
  std::size_t single_steps = 0;
  for (std::size_t i = 1; i < numbers.size(); ++i)
    single_steps += numbers[i] == numbers[i - 1] + 1 ? 1 : 0;
  if (length == numbers.size() || length > 4 * numbers.size() || length > limits::frames ||
      3 * single_steps < 2 * (numbers.size() - 1)) {
    return;
  }
  check_limit(clip.name, length * clip.people * clip.pose(0, 0).size(), limits::values,
              "coordinates in one recording");
  std::vector<std::int64_t> all(length);
  std::iota(all.begin(), all.end(), numbers.front());
  Clip full = pieced_together({&clip, 1}, std::move(all));
  static_cast<ClipInfo&>(full) = clip;
  full.frames = static_cast<int>(length);
  clip = std::move(full);
}

}  // namespace skelkern
