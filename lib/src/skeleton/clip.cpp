#include "skelkern/clip.hpp"

#include <algorithm>
#include <limits>

#include "base/fail.hpp"
#include "skeleton/clip_arrays.hpp"

namespace skelkern {

Clip::Clip(LayoutPtr joint_layout, int people_count, int frame_count)
    : ClipInfo{.people = people_count, .frames = frame_count}, layout(std::move(joint_layout)) {
  if (!layout || people < 1 || frames < 0) {
    fail("a clip needs a layout, at least one person, and 0 frames or more");
  }
  coordinates.assign(offset(people, 0, 0), std::numeric_limits<float>::quiet_NaN());
  scores.assign(frames * layout->scores.size(), std::numeric_limits<float>::quiet_NaN());
}

Clip Clip::slice(int first, int count) const {
  if (first < 0 || count < 0 || count > frames - first) {
    fail("{}: cannot take {} frames from frame {} of {}", name, count, first, frames);
  }
  return fetch_frames(*this, first, count, [&](auto member, int, std::size_t at, auto values) {
    std::copy_n((this->*member).data() + at, values.size(), values.data());
    return !(this->*member).empty();
  });
}

float& Clip::confidence(int person, int frame, int joint) {
  confidences.resize(coordinates.size() / axes(), std::numeric_limits<float>::quiet_NaN());
  return confidences[offset(person, frame, joint) / axes()];
}

void Clip::set_pose(int person, int frame, const Clip& from, int from_person, int from_frame) {
  std::ranges::copy(from.pose(from_person, from_frame), point(person, frame, 0).data());
  if (from.confidences.empty()) return;
  std::copy_n(&from.confidences[from.offset(from_person, from_frame, 0) / axes()], layout->size(),
              &confidence(person, frame, 0));
}

int Clip::frames_before(std::int64_t number) const {
  return static_cast<int>(frame_numbers.empty() ? std::clamp<std::int64_t>(number, 0, frames)
                                                : std::ranges::lower_bound(frame_numbers, number) -
                                                      frame_numbers.begin());
}

Clip with_joints(const Clip& clip, const LayoutPtr& layout, std::span<const int> places) {
  Clip result(layout, clip.people, clip.frames);
  static_cast<ClipInfo&>(result) = clip;
  result.times = clip.times;
  result.frame_numbers = clip.frame_numbers;
  if (layout->scores == clip.layout->scores) result.scores = clip.scores;
  for (int pose = 0; pose < clip.people * clip.frames; ++pose) {
    const int person = pose / clip.frames;
    const int frame = pose % clip.frames;
    for (int joint = 0; joint < layout->size(); ++joint) {
      if (places[joint] < 0) continue;
      std::ranges::copy(clip.point(person, frame, places[joint]),
                        result.point(person, frame, joint).begin());
      if (clip.confidences.empty()) continue;
      result.confidence(person, frame, joint) =
          clip.confidences[pose * clip.layout->joints.size() + places[joint]];
    }
  }
  return result;
}

}  // namespace skelkern
