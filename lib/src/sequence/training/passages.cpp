#include "sequence/training/passages.hpp"

#include <algorithm>
#include <map>

#include "sequence/frames/cast.hpp"

namespace skelkern::sequence {
namespace {

Clip mirror_image(const Clip& clip) {
  Clip image = clip;
  for (int frame = 0; frame < clip.frames; ++frame) {
    for (int joint = 0; joint < clip.layout->size(); ++joint) {
      const Point twin = point_at(clip, frame, clip.layout->mirror[joint]);
      put_point(image.point(0, frame, joint), {-twin.x, twin.y, twin.z});
    }
  }
  return image;
}

std::vector<std::vector<Tick>> follow(const Clip& clip, const Timeline& timeline,
                                      const Pace& pace) {
  std::vector<std::vector<Tick>> passages(1);
  Follower follower(clip.layout, pace);
  for (int frame = 0; frame < clip.frames; ++frame) {
    if (follower.lost(timeline[frame])) {
      follower = Follower(clip.layout, pace);
      passages.emplace_back();
    }
    follower.add(clip, frame, timeline[frame], passages.back());
  }
  if (passages.back().empty()) passages.pop_back();
  return passages;
}

void label_ticks(Passage& passage, const std::vector<Interval>& actions, int background) {
  const auto& ticks = passage.ticks;
  passage.labels.assign(ticks.size(), background);
  for (const Interval& action : actions) {
    if (action.end < ticks.front().time || action.start > ticks.back().time) continue;
    passage.actions.push_back(action);
    auto tick = std::partition_point(ticks.begin(), ticks.end(),
                                     [&](const Tick& one) { return one.time < action.start; });
    for (; tick != ticks.end() && tick->time <= action.end; ++tick)
      passage.labels[tick - ticks.begin()] = action.label;
  }
}

// Someone who has a part in a span, be it of a known class or not.
struct Actor {
  int person = 0;
  double liveliest = 0;
  std::vector<Interval> actions{};
};

// Liveliest first. Notes the liveliness of each action in `followed`.
std::vector<Actor> actors_in(const Recording& recording, const Timeline& timeline,
                             const Judge& judge, Followed& followed) {
  const Clip& clip = recording.clip;
  std::vector<std::vector<double>> by_span;
  std::vector<double> most(clip.people);
  for (const auto& span : recording.spans) {
    const auto [first, count] = timeline.frames_of(span);
    by_span.push_back(liveliness(clip.slice(first, count), seconds_in(span, timeline)));
    for (int p = 0; p < clip.people; ++p) most[p] = std::max(most[p], by_span.back()[p]);
  }
  std::map<int, Actor> actors;
  for (std::size_t s = 0; s < by_span.size(); ++s) {
    const LabelledSpan& span = recording.spans[s];
    auto& lively = by_span[s];
    for (int p = 0; p < clip.people; ++p) lively[p] = stands_by(most, p) ? -1 : lively[p];
    const double top = std::ranges::max(lively);
    const int label = class_number(judge.classes, span.label);
    if (label >= 0 && timeline.frames_of(span).second > 0)
      followed.liveliness.emplace_back(label, top);
    for (int p = 0; p < clip.people; ++p) {
      if (lively[p] < top / 4) continue;
      auto& actions = actors.try_emplace(p, Actor{p, most[p]}).first->second.actions;
      if (label >= 0) actions.push_back({label, timeline.at(span.start), timeline.at(span.end)});
    }
  }
  std::vector<Actor> sorted;
  for (auto& entry : actors) sorted.push_back(std::move(entry.second));
  std::ranges::stable_sort(sorted, std::greater(), &Actor::liveliest);
  return sorted;
}

}  // namespace

double seconds_in(const LabelledSpan& span, const Timeline& timeline) {
  return std::clamp(timeline.at(span.end) - timeline.at(span.start), 0.1, 60.0);
}

Followed follow_recording(const Recording& recording, int group, const Judge& judge,
                          const Pace& pace) {
  constexpr int groups_by_time = 5;
  const Timeline timeline(recording.clip, pace);
  const double length = timeline[recording.clip.frames - 1] + pace.tick();
  Followed followed;
  for (const Actor& actor : actors_in(recording, timeline, judge, followed)) {
    const Clip clip = alone(recording.clip, actor.person);
    auto own = follow(clip, timeline, pace);
    auto mirrored =
        judge.ignores_sides ? follow(mirror_image(clip), timeline, pace) : decltype(own)();
    mirrored.resize(own.size());
    for (std::size_t i = 0; i < own.size(); ++i) {
      Passage& passage =
          followed.passages.emplace_back(Passage{std::move(own[i]), std::move(mirrored[i])});
      label_ticks(passage, actor.actions, static_cast<int>(judge.classes.size()));
      for (const Tick& tick : passage.ticks)
        passage.groups.push_back(
            group >= 0 ? group : static_cast<int>(groups_by_time * tick.time / length));
    }
  }
  return followed;
}

}  // namespace skelkern::sequence
