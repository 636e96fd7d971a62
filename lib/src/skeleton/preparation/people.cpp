#include "skeleton/preparation/people.hpp"

#include <algorithm>

namespace skelkern {
namespace {

bool appears(const Clip& clip, int person, int frame) {
  const auto pose = clip.pose(person, frame);
  return std::any_of(pose.begin(), pose.end(), [](float value) { return std::abs(value) > 0; });
}

Clip rearranged(const Clip& clip, const std::vector<int>& people, const std::vector<int>& frames) {
  Clip view(clip.layout, static_cast<int>(people.size()), static_cast<int>(frames.size()));
  view.name = clip.name;
  const std::size_t scores = clip.layout->scores.size();
  for (int frame = 0; frame < view.frames; ++frame) {
    for (int person = 0; person < view.people; ++person) {
      if (!appears(clip, people[person], frames[frame])) continue;
      const auto pose = clip.pose(people[person], frames[frame]);
      std::copy(pose.begin(), pose.end(), view.point(person, frame, 0).data());
    }
    std::copy_n(clip.scores.data() + frames[frame] * scores, scores,
                view.scores.data() + frame * scores);
    view.frame_numbers.push_back(clip.frame_number(frames[frame]));
    if (!clip.times.empty()) view.times.push_back(clip.times[frames[frame]]);
  }
  return view;
}

}  // namespace

std::vector<Clip> points_of_view(const Clip& clip) {
  std::vector<int> people;
  std::vector<std::vector<int>> frames_of;
  for (int person = 0; person < clip.people; ++person) {
    std::vector<int> frames;
    for (int frame = 0; frame < clip.frames; ++frame) {
      if (appears(clip, person, frame)) frames.push_back(frame);
    }
    if (frames.empty()) continue;
    people.push_back(person);
    frames_of.push_back(std::move(frames));
  }
  if (people.empty() && !clip.scores.empty()) return {clip};

  std::vector<Clip> views;
  for (const auto& frames : frames_of) {
    views.push_back(rearranged(clip, people, frames));
    std::rotate(people.begin(), people.begin() + 1, people.end());
  }
  return views;
}

}  // namespace skelkern
