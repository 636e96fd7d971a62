#include "recogniser/stream/history.hpp"

#include <algorithm>

namespace skelkern::live {

void History::add(Clip frame, std::int64_t number, double time) {
  constexpr std::size_t most_frames = 16'384;  // in case the clock stands still
  frame.frame_numbers = {number};
  frame.times = {time};
  frames_.push_back(std::move(frame));
  while (frames_.size() > most_frames || frames_.front().times[0] < time - seconds_)
    frames_.pop_front();
}

Clip History::between(double start, double end) const {
  constexpr double rounding = 1e-7;
  std::vector<const Clip*> chosen;
  int people = 1;
  for (const Clip& frame : frames_) {
    if (frame.times[0] < start - rounding || frame.times[0] > end + rounding) continue;
    chosen.push_back(&frame);
    people = std::max(people, frame.people);
  }
  if (chosen.empty()) return {};
  Clip clip(chosen.front()->layout, people, static_cast<int>(chosen.size()));
  clip.name = chosen[chosen.size() / 2]->name;
  clip.scores.clear();
  const std::size_t pose = clip.layout->joints.size() * clip.layout->axes;
  for (int at = 0; at < clip.frames; ++at) {
    const Clip& frame = *chosen[at];
    for (int person = 0; person < frame.people; ++person)
      std::copy_n(frame.point(person, 0, 0).data(), pose, clip.point(person, at, 0).data());
    clip.scores.insert(clip.scores.end(), frame.scores.begin(), frame.scores.end());
    clip.frame_numbers.push_back(frame.frame_numbers[0]);
    clip.times.push_back(frame.times[0]);
  }
  return clip;
}

}  // namespace skelkern::live
