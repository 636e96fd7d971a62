#include "skeleton/preparation/people.hpp"

#include <algorithm>
#include <cmath>

namespace skelkern {
namespace {

Clip rearranged(const Clip& clip, const std::vector<int>& people, const std::vector<int>& frames) {
  Clip view(clip.layout, static_cast<int>(people.size()), static_cast<int>(frames.size()));
  view.name = clip.name;
  const std::size_t scores = clip.layout->scores.size();
  for (int frame = 0; frame < view.frames; ++frame) {
    for (int person = 0; person < view.people; ++person) {
      if (!appears(clip, people[person], frames[frame])) continue;
      view.set_pose(person, frame, clip, people[person], frames[frame]);
    }
    std::copy_n(clip.scores.data() + frames[frame] * scores, scores,
                view.scores.data() + frame * scores);
    view.frame_numbers.push_back(clip.frame_number(frames[frame]));
    if (!clip.times.empty()) view.times.push_back(clip.times[frames[frame]]);
  }
  return view;
}

}  // namespace

bool appears(const Clip& clip, int person, int frame) {
  const auto pose = clip.pose(person, frame);
  return std::any_of(pose.begin(), pose.end(), [](float value) { return std::abs(value) > 0; });
}

void trust_by_confidence(Clip& clip) {
  constexpr float least_trust = 0.05F;
  const std::size_t joints = clip.layout->joints.size();
  bool uneven = false;
  for (std::size_t track = 0; !clip.confidences.empty() && track < clip.people * joints; ++track) {
    const auto at = [&](int frame) -> float& {
      return clip.confidences[(track / joints * clip.frames + frame) * joints + track % joints];
    };
    double squares = 0;
    int count = 0;
    for (int frame = 0; frame < clip.frames; ++frame) {
      if (!std::isfinite(at(frame)) || clip.missing(track / joints, frame, track % joints))
        continue;
      squares += std::pow(std::max(at(frame), 0.0F), 2);
      ++count;
    }
    for (int frame = 0; frame < clip.frames; ++frame) {
      const double trust = std::pow(std::max(at(frame), 0.0F), 2) * count / squares;
      at(frame) = std::isfinite(trust) ? std::clamp<float>(trust, least_trust, 1 / least_trust) : 1;
      uneven = uneven || std::abs(at(frame) - 1) > 1e-4;
    }
  }
  if (!uneven) clip.confidences.clear();
}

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
