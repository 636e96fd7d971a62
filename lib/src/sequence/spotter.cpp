#include "sequence/spotter.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"
#include "sequence/frames/cast.hpp"
#include "skeleton/stretches.hpp"

namespace skelkern::sequence {
namespace {

double seconds_of(const Clip& clip) { return clip.times.back() - clip.times.front(); }

}  // namespace

Spotter::Spotter(Detector detector, Judge judge)
    : detector_(std::move(detector)),
      judge_(std::move(judge)),
      clock_(detector_.pace),
      body_(layout(), 1, 1),
      history_(1.5 * detector_.pace.longest + 2 +
               detector_.features.ahead * detector_.pace.tick()) {}

void Spotter::push(const Clip& clip, int frame, std::vector<Event>& events) {
  const auto step = clock_.advance(clip, frame);
  if (step == FrameClock::Step::repeat) return;
  if (step == FrameClock::Step::restart) end_recording(events);
  latest_ = clock_.number();
  for (Watch& watch : watches_) {
    if (watch.follower.lost(clock_.now())) let_go(watch);
  }
  report(events);  // before a leap in time clears the history

  Clip current = tracker_.seated(clip, frame);
  for (int person = 0; person < current.people; ++person) {
    if (person == std::ssize(watches_)) watches_.push_back(new_watch());
    Watch& watch = watches_[person];
    body_.set_pose(0, 0, current, person, 0);
    for (const int joint : watch.wild_joints.find(current, person, 0))
      put_point(body_.point(0, 0, joint), unseen);
    watch.follower.add(body_, 0, clock_.now(), watch.ticks);
    score_ticks(watch, detector_.features.ahead);
  }
  // A frame with nobody in it counts for no more than one that was never sent.
  if (has_body(current, 0, 1)) history_.add(std::move(current), latest_, clock_.now());
  report(events);
}

void Spotter::finish(std::vector<Event>& events) {
  end_recording(events);
  clock_ = FrameClock(detector_.pace);
}

Spotter::Watch Spotter::new_watch() const {
  return {Follower(layout(), detector_.pace), detector_.decoder()};
}

void Spotter::score_ticks(Watch& watch, int ahead) const {
  for (; watch.scored + ahead < std::ssize(watch.ticks); ++watch.scored) {
    const SerialBlas serial_blas;
    std::vector<float> row(detector_.features.size);
    detector_.features.describe(watch.ticks, watch.scored, row);
    watch.decoder->add(detector_.scorer(std::move(row)), watch.ticks[watch.scored].time,
                       watch.ended);
  }
  if (const int stale = watch.scored - detector_.features.behind; stale > 0) {
    watch.ticks.erase(watch.ticks.begin(), watch.ticks.begin() + stale);
    watch.scored -= stale;
  }
}

// The body has gone: what it was doing is over.
void Spotter::let_go(Watch& watch) const {
  score_ticks(watch, 0);
  watch.decoder->finish(watch.ended);
  watch.ended = std::exchange(watch, new_watch()).ended;
}

void Spotter::end_recording(std::vector<Event>& events) {
  for (Watch& watch : watches_) let_go(watch);
  report(events);
  watches_.clear();
  tracker_ = {};
  history_.clear();
  spoken_until_ = -HUGE_VAL;
}

// Events never overlap, so of people whose bouts end together the liveliest goes first.
void Spotter::report(std::vector<Event>& events) {
  const auto people = static_cast<int>(watches_.size());
  std::vector<std::pair<double, int>> turns;
  for (int person = 0; person < people; ++person) {
    if (!watches_[person].ended.empty()) turns.emplace_back(0, person);
  }
  for (auto& [rank, person] : turns) {
    if (turns.size() == 1) break;
    const Bout& bout = watches_[person].ended.front();
    const Clip clip = history_.between(bout.onset, bout.end, people);
    if (clip.frames > 0) rank = -liveliness(clip, seconds_of(clip))[person];
  }
  std::ranges::sort(turns);
  for (const auto& turn : turns) {
    for (const Bout& bout : std::exchange(watches_[turn.second].ended, {})) {
      const auto event = judged(bout, turn.second);
      if (!event) continue;
      spoken_until_ = bout.end;
      events.push_back(*event);
    }
  }
}

std::optional<Event> Spotter::judged(const Bout& bout, int person) const {
  if (spoken_until_ > (bout.start + bout.end) / 2) return std::nullopt;
  const Clip clip = history_.between(std::max(bout.onset, spoken_until_ + 1e-6), bout.end,
                                     static_cast<int>(watches_.size()));
  if (clip.frames < 2) return std::nullopt;
  const auto lively = liveliness(clip, seconds_of(clip));
  if (lively[person] < detector_.least_liveliness[bout.label] || stands_by(lively, person))
    return std::nullopt;
  const Opinion opinion =
      judge_.opinion(with_people(clip, cast_around(clip, lively, person, judge_.people)));
  const auto label = detector_.verdict.label(
      bout, seconds_of(clip), opinion,
      detector_.knows_classes ? detector_.pace.usual : std::vector<double>());
  if (!label) return std::nullopt;
  return Event{judge_.classes[*label],
               opinion.probabilities[*label],
               clip.frame_numbers.front(),
               clip.frame_numbers.back(),
               latest_,
               clip.name};
}

}  // namespace skelkern::sequence
