#include "sequence/runs/history.hpp"

#include <algorithm>

#include "skeleton/wild_joints.hpp"

namespace skelkern::sequence::runs {

void History::add(Clip frame, std::int64_t number, double time) {
  constexpr std::size_t most_frames = 16'384;  // in case the clock stands still
  frame.frame_numbers = {number};
  frame.times = {time};
  frames_.push_back(std::move(frame));
  while (frames_.size() > most_frames || frames_.front().times[0] < time - seconds_)
    frames_.pop_front();
}

Clip History::between(double start, double end, int people) const {
  constexpr double rounding = 1e-7;
  const auto time_of = [](const Clip& frame) { return frame.times[0]; };
  const auto first = std::ranges::lower_bound(frames_, start - rounding, {}, time_of);
  const auto count = std::ranges::upper_bound(frames_, end + rounding, {}, time_of) - first;
  if (count <= 0) return {};
  Clip clip(first->layout, people, static_cast<int>(count));
  clip.name = first[count / 2].name;
  clip.scores.clear();
  for (int at = 0; at < clip.frames; ++at) {
    const Clip& frame = first[at];
    for (int person = 0; person < frame.people; ++person)
      clip.set_pose(person, at, frame, person, 0);
    clip.scores.insert(clip.scores.end(), frame.scores.begin(), frame.scores.end());
    clip.frame_numbers.push_back(frame.frame_numbers[0]);
    clip.times.push_back(frame.times[0]);
  }
  mend_wild_joints(clip);
  return clip;
}

}  // namespace skelkern::sequence::runs
