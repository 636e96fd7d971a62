#include "skelkern/clip.hpp"

#include <algorithm>
#include <limits>

#include "base/fail.hpp"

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
  Clip part(layout, people, count);
  static_cast<ClipInfo&>(part) = *this;
  part.frames = count;
  for (int person = 0; person < people; ++person) {
    std::copy_n(coordinates.data() + offset(person, first, 0), offset(0, count, 0),
                part.coordinates.data() + part.offset(person, 0, 0));
  }
  std::copy_n(scores.data() + first * layout->scores.size(), part.scores.size(),
              part.scores.data());
  if (!times.empty()) part.times.assign(times.begin() + first, times.begin() + first + count);
  for (int frame = 0; frame < count; ++frame)
    part.frame_numbers.push_back(frame_number(first + frame));
  return part;
}

}  // namespace skelkern
