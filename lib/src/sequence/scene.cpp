#include <tuple>

#include "sequence/frames/cast.hpp"
#include "sequence/scene.hpp"
#include "skeleton/stretches.hpp"

namespace skelkern::sequence {

Scene::Scene(const Detectors& detectors, std::vector<Mode> its_modes, ScoreObserver observer)
    : detectors_(detectors),
      modes_(std::move(its_modes)),
      observer_(std::move(observer)),
      clock_(detectors.each.front().features.pace) {
  for (const Detector& detector : detectors.each)
    memory_ =
        std::max(memory_, detector.features.pace.longest + 3 * detector.features.pace.action + 2);
}

void Scene::push(const Clip& clip, int frame, std::vector<Event>& events) {
  const auto step = clock_.advance(clip, frame);
  if (step == FrameClock::Step::repeat) return;
  if (step == FrameClock::Step::restart) end_recording(events);
  latest_ = clock_.number();
  const double now = clock_.now();
  const Clip current = tracker_.seated(clip, frame);
  post_watches(current.people);
  // A frame with nobody in it counts for no more than one that was never sent.
  if (has_body(current, 0, 1)) moments_.push_back({now, latest_, clip.name});
  for (Post& post : posts_) {
    std::vector<Sighted> sighted;
    if (post.watch->lost(now)) {
      post.watch->finish(sighted);
      post.watch = std::make_unique<Watch>(*post.detector, modes_, observer_, post.cast);
    }
    post.watch->push(current, 0, now, sighted);
    keep(post, sighted);
  }
  if (modes_.front() == Mode::offline) return;
  report(events);
  constexpr std::size_t most_moments = 1 << 16;  // in case the clock stands still
  while (moments_.size() > most_moments ||
         (!moments_.empty() && moments_.front().time < now - memory_))
    moments_.pop_front();
}

void Scene::finish(std::vector<Event>& events) {
  end_recording(events);
  clock_ = FrameClock(detectors_.each.front().features.pace);
}

void Scene::post_watches(int seats) {
  for (; seats_ < seats; ++seats_) {
    for (const Detector& detector : detectors_.each) {
      const auto add = [&](const std::vector<int>& cast) {
        posts_.push_back(
            {&detector, cast, std::make_unique<Watch>(detector, modes_, observer_, cast)});
      };
      if (detector.features.shape.people == 1) add({seats_});
      for (int other = 0; detector.features.shape.people > 1 && other < seats_; ++other)
        add({other, seats_});
    }
  }
}

// Those who stand still do nothing while others move more.
void Scene::keep(const Post& post, const std::vector<Sighted>& sighted) {
  for (const Sighted& one : sighted) {
    const auto outdoes = [&](const Post& other) {
      return &other != &post && other.detector == post.detector &&
             other.watch->stray_between(one.start, one.end) > one.stray;
    };
    if (one.stray < still_liveliness && std::ranges::any_of(posts_, outdoes)) continue;
    pending_.push_back({one, post.detector->layer});
  }
}

// Live, the events of a layer never overlap, and offline those of a class. The first to end has its
// way, or of equals the liveliest.
void Scene::report(std::vector<Event>& events) {
  std::ranges::sort(pending_, {},
                    [](const Pending& one) { return std::tuple(one.end, -one.stray, one.label); });
  for (const Pending& one : pending_) {
    double& spoken_until =
        spoken_until_
            .try_emplace(modes_.front() == Mode::offline ? one.label : one.layer, -HUGE_VAL)
            .first->second;
    if (!one.begins && spoken_until > (one.start + one.end) / 2) continue;
    constexpr double rounding = 1e-7;
    const auto at = [&](double time) {
      return std::ranges::lower_bound(moments_, time + rounding, {}, &Moment::time);
    };
    const auto first = at(std::max(one.start, spoken_until));
    const auto end = at(one.end);
    if (first >= end) continue;
    if (!one.begins) spoken_until = one.end;
    events.push_back({detectors_.classes[one.label], one.score, first->number, (end - 1)->number,
                      latest_, first[(end - first) / 2].recording, one.begins});
  }
  pending_.clear();
}

void Scene::end_recording(std::vector<Event>& events) {
  for (Post& post : posts_) {
    std::vector<Sighted> sighted;
    post.watch->finish(sighted);
    keep(post, sighted);
  }
  report(events);
  posts_.clear();
  seats_ = 0;
  tracker_ = {};
  moments_.clear();
  spoken_until_.clear();
}

}  // namespace skelkern::sequence
