#include "open/arrays/joint_heights.hpp"

#include <algorithm>
#include <vector>

namespace skelkern {
namespace {

// The mean height of one joint over another, in the first person; NaN if they are never both seen.
double rise(const Clip& clip, int top, int bottom) {
  double sum = 0;
  double count = 0;
  for (int frame = 0; frame < clip.frames; frame += 1 + clip.frames / 32) {
    const double own = clip.point(0, frame, top)[1] - clip.point(0, frame, bottom)[1];
    if (!(std::abs(own) > 0)) continue;
    sum += own;
    ++count;
  }
  return sum / count;
}

}  // namespace

std::optional<std::pair<int, int>> top_and_bottom(std::span<const Clip> clips) {
  constexpr double nearly_all = 0.98;
  if (clips.empty()) return std::nullopt;
  std::vector<double> heights(clips.front().layout->size());  // over the first joint, summed
  for (const Clip& clip : clips) {
    for (int joint = 0; joint < std::ssize(heights); ++joint) {
      if (const double own = rise(clip, joint, 0); !std::isnan(own)) heights[joint] += own;
    }
  }
  const auto [low, high] = std::ranges::minmax_element(heights);
  const std::pair<int, int> joints(high - heights.begin(), low - heights.begin());
  if (!(share_upright(clips, joints.first, joints.second) >= nearly_all)) return std::nullopt;
  return joints;
}

double share_upright(std::span<const Clip> clips, int top, int bottom) {
  double above = 0;
  double seen = 0;
  for (const Clip& clip : clips) {
    const double own = rise(clip, top, bottom);
    above += own > 0 ? 1 : 0;
    seen += std::isnan(own) ? 0 : 1;
  }
  return above / seen;
}

}  // namespace skelkern
