#include "sequence/training/rehearsal.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "base/random.hpp"
#include "learn/metrics/matching.hpp"

namespace skelkern::sequence {
namespace {

std::vector<Interval> as_intervals(const std::vector<Bout>& bouts) {
  return each_of(bouts, [](const Bout& bout) {
    return Interval{bout.label, static_cast<double>(bout.start), static_cast<double>(bout.end + 1)};
  });
}

}  // namespace

std::vector<Rehearsed> rehearse(const Lesson& lesson, const Features& features, const RowFit& fit,
                                const RunOptions& run) {
  const std::size_t each = 2 * sizeof(float) *
                           (lesson.shape.width() + lesson.people * features.channels.size() +
                            Lags().size() * phases * lesson.classes.size());
  const auto wanted = static_cast<TickIndex>(
      std::min<std::size_t>({50'000, 1'000'000 / lesson.classes.size(),
                             std::max<std::size_t>(working_memory(run) / 3 / each, 1000)}));
  auto order = first_places(lesson.passages.size());
  Random(1).shuffle(order);
  std::vector<Rehearsed> chosen;
  std::vector<TickIndex> lengths;
  TickIndex left = wanted;
  for (const std::size_t index : order) {
    const Passage& passage = lesson.passages[index];
    if (left == 0 || passage.fold >= std::ssize(fit.without)) continue;
    left -= lengths.emplace_back(std::min({passage.ticks.end(), left, wanted / 4}));
    chosen.push_back({&passage, ScoreFeed(features, fit.without[passage.fold]), passage.actions});
    std::erase_if(chosen.back().actions, [&](const Bout& action) {
      return action.start + action.end >= 2 * lengths.back();
    });
  }
  parallel_for(chosen.size(), run, "rehearsing", [&](std::size_t i) {
    ScoreFeed& feed = chosen[i].feed;
    for (TickIndex at = 0; at < lengths[i]; ++at) feed.add(chosen[i].passage->ticks[at]);
    feed.close();
    feed.catch_up();
  });
  return chosen;
}

std::vector<Bout> decode(const Rehearsed& rehearsed, Mode mode, Decoder& decoder) {
  std::vector<Bout> bouts;
  std::vector<float> scores(rehearsed.feed.states());
  for (TickIndex at = 0; at < rehearsed.feed.ready(mode); ++at) {
    rehearsed.feed.put_scores(at, rehearsed.feed.wait(mode), scores);
    decoder.add(scores, bouts);
  }
  decoder.finish(bouts);
  std::erase_if(bouts, [&](const Bout& bout) {
    return rehearsed.passage->state((bout.start + bout.end) / 2) == Passage::unreviewed;
  });
  return bouts;
}

double merit_of(std::span<const std::vector<Bout>> found, std::span<const Rehearsed> rehearsed,
                Mode mode) {
  constexpr double late_charge = 0.4;  // for waiting to the end of an action
  if (rehearsed.empty()) return 0;
  std::vector<Coverage> frames(rehearsed.front().feed.states() / phases);
  double hits = 0;
  double count = 0;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto events = as_intervals(found[i]);
    const auto truth = as_intervals(rehearsed[i].actions);
    count += static_cast<double>(events.size() + truth.size());
    if (mode == Mode::early) {
      const auto matches = match_announcements(events, truth);
      for (std::size_t e = 0; e < events.size(); ++e) {
        if (matches[e] < 0) continue;
        const Interval& action = truth[matches[e]];
        hits += 1 - late_charge * (events[e].end - action.start) / (action.end - action.start);
      }
      continue;
    }
    add_coverage(events, truth, frames);
    for (const double overlap : {0.3, 0.5}) {
      for (const int match : match_intervals(events, truth, overlap)) hits += match >= 0 ? 0.5 : 0;
    }
  }
  const double of_frames = mode == Mode::offline ? 0.85 : mode == Mode::live ? 0.2 : 0;
  return std::lerp(2 * hits / std::max(count, 1.0), mean_f1(frames), of_frames);
}

}  // namespace skelkern::sequence
