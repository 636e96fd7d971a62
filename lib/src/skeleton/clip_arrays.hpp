#pragma once

#include "skelkern/clip.hpp"

namespace skelkern {

/// Calls `visit(member, rows, width)` for each array of a clip. One that is not empty holds
/// rows × frames × width values.
template <class Visit>
void each_array(const Clip& clip, const Visit& visit) {
  const std::size_t people = clip.people;
  const std::size_t joints = clip.layout->joints.size();
  visit(&Clip::coordinates, people, joints * clip.layout->axes);
  visit(&Clip::confidences, people, joints);
  visit(&Clip::scores, 1UL, clip.layout->scores.size());
  visit(&Clip::times, 1UL, 1UL);
  visit(&Clip::frame_numbers, 1UL, 1UL);
}

/// The most memory that a clip takes once it is loaded.
inline std::size_t clip_bytes(const ClipInfo& info, const Layout& layout) {
  const std::size_t values =
      layout.joints.size() * layout.axes * info.people + layout.scores.size();
  return (values * sizeof(float) + sizeof(double) + sizeof(std::int64_t)) * info.frames;
}

/// Frames [first, first + count) of a clip whose values may lie elsewhere.
/// `fetch(member, number, at, values)` fills `values` from place `at` of an array, and returns
/// whether the clip has that array. Arrays are numbered from 0, in the order of each_array.
template <class Fetch>
Clip fetch_frames(const Clip& whole, int first, int count, const Fetch& fetch) {
  Clip part;
  static_cast<ClipInfo&>(part) = whole;
  part.layout = whole.layout;
  part.frames = count;
  int number = -1;
  each_array(whole, [&](auto member, std::size_t rows, std::size_t width) {
    auto& values = part.*member;
    if (!fetch(member, ++number, 0, std::span(values))) return;
    const std::size_t length = count * width;
    values.resize(rows * length);
    for (std::size_t row = 0; row < rows; ++row)
      fetch(member, number, (row * whole.frames + first) * width,
            std::span(values).subspan(row * length, length));
  });
  while (std::ssize(part.frame_numbers) < count)
    part.frame_numbers.push_back(first + std::ssize(part.frame_numbers));
  return part;
}

/// The clip in another layout. `places` has, for each joint of that, the clip's own or -1.
Clip with_joints(const Clip& clip, const LayoutPtr& layout, std::span<const int> places);

}  // namespace skelkern
