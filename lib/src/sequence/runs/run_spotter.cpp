#include "sequence/runs/run_spotter.hpp"

#include <algorithm>
#include <utility>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "sequence/frames/cast.hpp"
#include "sequence/runs/history.hpp"
#include "sequence/runs/stages.hpp"
#include "skeleton/stretches.hpp"
#include "skeleton/tracking/tracker.hpp"
#include "skeleton/wild_joints.hpp"

namespace skelkern::sequence::runs {
namespace {

struct Stages {
  bool knows_classes = false;
  Pace pace{.tick = 0.1, .longest = 20, .usual = {1}};
  FrameFeatures features = stir(pace);
  TickScorer scorer = std::identity();
  RunRules rules{0.8, 0.3, 0.4};
  std::vector<double> least_liveliness{still_liveliness};  // for each score
};

Stages stored_stages(const Record& learnt, const Judge& judge) {
  if (learnt.text("kind") != "context-ridge") fail("`kind` is `{}`", learnt.text("kind"));
  const std::size_t classes = judge.classes.size();
  Pace pace = stored_pace(learnt, learnt, classes);
  pace.tick = std::clamp(pace.action / 24, 1.0 / 30, 0.1);
  const FrameFeatures features = context(*judge.layout, pace);
  return {true,
          pace,
          features,
          landmark_scorer(learnt, features.size, classes),
          {learnt.number("peak", 0, 1), learnt.number("mass", 0, 1)},
          learnt.array<double>("least_liveliness", {classes}).values};
}

double seconds_of(const Clip& clip) { return clip.times.back() - clip.times.front(); }

// By the scores and the opinion together. Nothing if it is too brief, or the model is unsure.
std::optional<int> label_of(const Run& run, double seconds, const Opinion& opinion,
                            const Stages& stages) {
  if (opinion.margins.empty()) return std::nullopt;
  auto support = opinion.probabilities;
  for (std::size_t c = 0; stages.knows_classes && c < support.size(); ++c)
    support[c] *= run.masses[c];
  const auto best = static_cast<int>(std::ranges::max_element(support) - support.begin());
  if (stages.knows_classes && seconds < stages.pace.usual[best] / 2) return std::nullopt;
  // Probabilities only compare the classes, so an unknown action may well lead in them. But it
  // seldom reaches that class's side of the boundary, where the margin is 0.
  if (opinion.probabilities[best] < (opinion.margins[best] >= -0.2 ? 0.5 : 0.8))
    return std::nullopt;
  return best;
}

class RunSpotter final : public Spotter {
 public:
  RunSpotter(Stages stages, Judge judge) : stages_(std::move(stages)), judge_(std::move(judge)) {}

  void push(const Clip& clip, int frame, std::vector<Event>& events) override;
  void finish(std::vector<Event>& events) override;

 private:
  struct Watch {
    Follower follower;
    RunFinder finder;
    WildJointFilter wild_joints{};
    std::vector<Tick> ticks{};
    int scored = 0;            // how many of the ticks
    std::vector<Run> ended{};  // and not yet judged
  };

  Watch new_watch() const;
  void score_ticks(Watch& watch, int ahead) const;
  void let_go(Watch& watch) const;
  void end_recording(std::vector<Event>& events);
  void report(std::vector<Event>& events);
  std::optional<Event> judged(const Run& run, int person) const;

  Stages stages_;
  Judge judge_;
  FrameClock clock_{stages_.pace};
  Tracker tracker_;
  Clip body_{judge_.layout, 1, 1};  // room for one person's pose, without its wild joints
  History history_{1.5 * stages_.pace.longest + 2 + stages_.features.ahead * stages_.pace.tick};
  std::vector<Watch> watches_;  // for each of the tracker's seats
  std::int64_t latest_ = 0;
  double spoken_until_ = -HUGE_VAL;
};

void RunSpotter::push(const Clip& clip, int frame, std::vector<Event>& events) {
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
    score_ticks(watch, stages_.features.ahead);
  }
  // A frame with nobody in it counts for no more than one that was never sent.
  if (has_body(current, 0, 1)) history_.add(std::move(current), latest_, clock_.now());
  report(events);
}

void RunSpotter::finish(std::vector<Event>& events) {
  end_recording(events);
  clock_ = FrameClock(stages_.pace);
}

RunSpotter::Watch RunSpotter::new_watch() const {
  return {Follower(judge_.layout, stages_.pace), RunFinder(stages_.rules, stages_.pace)};
}

void RunSpotter::score_ticks(Watch& watch, int ahead) const {
  for (; watch.scored + ahead < std::ssize(watch.ticks); ++watch.scored) {
    const SerialBlas serial_blas;
    std::vector<float> row(stages_.features.size);
    stages_.features.describe(watch.ticks, watch.scored, row);
    watch.finder.add(stages_.scorer(std::move(row)), watch.ticks[watch.scored].time, watch.ended);
  }
  if (const int stale = watch.scored - stages_.features.behind; stale > 0) {
    watch.ticks.erase(watch.ticks.begin(), watch.ticks.begin() + stale);
    watch.scored -= stale;
  }
}

// The body has gone: what it was doing is over.
void RunSpotter::let_go(Watch& watch) const {
  score_ticks(watch, 0);
  watch.finder.finish(watch.ended);
  watch.ended = std::exchange(watch, new_watch()).ended;
}

void RunSpotter::end_recording(std::vector<Event>& events) {
  for (Watch& watch : watches_) let_go(watch);
  report(events);
  watches_.clear();
  tracker_ = {};
  history_.clear();
  spoken_until_ = -HUGE_VAL;
}

// Events never overlap, so of people whose runs end together the liveliest goes first.
void RunSpotter::report(std::vector<Event>& events) {
  const auto people = static_cast<int>(watches_.size());
  std::vector<std::pair<double, int>> turns;
  for (int person = 0; person < people; ++person) {
    if (!watches_[person].ended.empty()) turns.emplace_back(0, person);
  }
  for (auto& [rank, person] : turns) {
    if (turns.size() == 1) break;
    const Run& run = watches_[person].ended.front();
    const Clip clip = history_.between(run.onset, run.end, people);
    if (clip.frames > 0) rank = -liveliness(clip, seconds_of(clip))[person];
  }
  std::ranges::sort(turns);
  for (const auto& turn : turns) {
    for (const Run& run : std::exchange(watches_[turn.second].ended, {})) {
      const auto event = judged(run, turn.second);
      if (!event) continue;
      spoken_until_ = run.end;
      events.push_back(*event);
    }
  }
}

std::optional<Event> RunSpotter::judged(const Run& run, int person) const {
  if (spoken_until_ > (run.start + run.end) / 2) return std::nullopt;
  const Clip clip = history_.between(std::max(run.onset, spoken_until_ + 1e-6), run.end,
                                     static_cast<int>(watches_.size()));
  if (clip.frames < 2) return std::nullopt;
  const auto lively = liveliness(clip, seconds_of(clip));
  if (lively[person] < stages_.least_liveliness[run.label] || stands_by(lively, person))
    return std::nullopt;
  const Opinion opinion =
      judge_.opinion(with_people(clip, cast_around(clip, lively, person, judge_.people)));
  const auto label = label_of(run, seconds_of(clip), opinion, stages_);
  if (!label) return std::nullopt;
  return Event{judge_.classes[*label],
               opinion.probabilities[*label],
               clip.frame_numbers.front(),
               clip.frame_numbers.back(),
               latest_,
               clip.name};
}

}  // namespace

std::unique_ptr<Spotter> run_spotter(const Record& learnt, Judge judge) {
  Stages stages = learnt.entries().empty() ? Stages() : stored_stages(learnt, judge);
  return std::make_unique<RunSpotter>(std::move(stages), std::move(judge));
}

}  // namespace skelkern::sequence::runs
