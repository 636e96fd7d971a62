#include "sequence/training/fitting.hpp"

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "base/random.hpp"
#include "skelkern/events.hpp"

namespace skelkern::sequence {
namespace {

// For each class and then the background, the share of its ticks to learn from.
std::vector<double> sampling_rates(const Lesson& lesson, const SequencePlan& plan,
                                   const RunOptions& run) {
  const std::size_t classes = lesson.slight.size();
  // The other two thirds are for the model, the clips and their ticks.
  const auto wanted =
      static_cast<double>(plan.learner.rows_wanted(classes, working_memory(run) / 3));
  std::vector<double> rates(classes + 1);
  for (const Passage& passage : lesson.passages) {
    for (const int label : passage.labels) ++rates[label];
  }
  for (std::size_t c = 0; c < rates.size(); ++c) {
    const double share =
        c == classes ? plan.background : (1 - plan.background) / static_cast<double>(classes);
    rates[c] = std::min(1.0, wanted * share / std::max(rates[c], 1.0));
  }
  return rates;
}

// Evenly spaced within each class, and every other one a mirror image if there are such.
TrainingSet sample_ticks(const Lesson& lesson, const std::vector<double>& rates,
                         const FrameFeatures& features, std::vector<float>& rows) {
  std::vector<double> owed(rates.size(), 0.5);
  std::vector<std::size_t> taken(rates.size());
  std::vector<int> labels;
  std::vector<int> groups;
  for (const Passage& passage : lesson.passages) {
    for (std::size_t at = 0; at < passage.ticks.size(); ++at) {
      const int label = passage.labels[at];
      owed[label] += rates[label];
      if (owed[label] < 1) continue;
      --owed[label];
      const bool mirror = ++taken[label] % 2 == 0 && !passage.mirrored.empty();
      rows.resize(rows.size() + features.size);
      features.describe(mirror ? passage.mirrored : passage.ticks, static_cast<int>(at),
                        std::span(rows).last(features.size));
      labels.push_back(label);
      groups.push_back(passage.groups[at]);
    }
  }
  return {first_places(labels.size()), std::make_shared<const Classes>(labels, rates.size()),
          groups};
}

// The first ticks of a passage, and their scores from fits that never saw them.
struct HeldOut {
  const Passage* passage = nullptr;
  std::size_t ticks = 0;
  std::vector<float> scores{};
};

// Enough to choose a few thresholds on.
std::vector<HeldOut> passages_to_tune_on(const Lesson& lesson) {
  std::size_t ticks_left = 15'000;
  auto order = first_places(lesson.passages.size());
  Random(1).shuffle(order);
  std::vector<HeldOut> chosen;
  for (const std::size_t index : order) {
    const std::size_t ticks = std::min(lesson.passages[index].ticks.size(), ticks_left);
    if (ticks > 0) chosen.push_back({&lesson.passages[index], ticks});
    ticks_left -= ticks;
  }
  return chosen;
}

void score_held_out(const FrameFeatures& features, const HeldOutScorer& scorer, HeldOut& held_out) {
  constexpr std::size_t batch = 128;
  const Passage& passage = *held_out.passage;
  for (std::size_t first = 0; first < held_out.ticks; first += batch) {
    const std::size_t count = std::min(batch, held_out.ticks - first);
    std::vector<float> rows(count * features.size);
    for (std::size_t i = 0; i < count; ++i)
      features.describe(passage.ticks, static_cast<int>(first + i),
                        {&rows[i * features.size], features.size});
    const auto scores = scorer(std::move(rows), std::span(passage.groups).subspan(first, count));
    held_out.scores.insert(held_out.scores.end(), scores.begin(), scores.end());
  }
}

double held_out_f1(const std::vector<HeldOut>& held_out, const DecoderMaker& make_decoder) {
  constexpr double overlap = 0.3;
  EventCounts counts;
  for (const auto& [passage, ticks, scores] : held_out) {
    const std::size_t classes = scores.size() / ticks;
    const auto decoder = make_decoder();
    std::vector<Bout> bouts;
    for (std::size_t at = 0; at < ticks; ++at)
      decoder->add({&scores[at * classes], classes}, passage->ticks[at].time, bouts);
    decoder->finish(bouts);
    const auto found = each_of(bouts, [](const Bout& bout) {
      return Interval{bout.label, bout.onset, bout.end};
    });
    for (const int match : match_intervals(found, passage->actions, overlap))
      counts.hits += match >= 0 ? 1 : 0;
    counts.events += found.size();
    for (const Interval& action : passage->actions)
      counts.actions += action.start <= passage->ticks[ticks - 1].time ? 1 : 0;
  }
  return counts.f1();
}

}  // namespace

FittedDetector fit_detector(const Lesson& lesson, const SequencePlan& plan, const Judge& judge,
                            const RunOptions& run) {
  const SerialBlas serial_blas;
  Pace pace = lesson.pace;
  pace.longest = std::max(pace.longest, plan.longest);
  Record learnt = Detector::record_of(plan, pace, lesson.slight);
  const FrameFeatures features = plan.features(*judge.layout, pace);
  std::vector<float> rows;
  const TrainingSet set = sample_ticks(lesson, sampling_rates(lesson, plan, run), features, rows);
  run.progress("learning the background", 0, 1);
  const HeldOutScorer scorer =
      plan.learner.fit({{set.size(), features.size}, std::move(rows)}, set, learnt);
  run.progress("learning the background", 1, 1);

  auto held_out = passages_to_tune_on(lesson);
  parallel_for(held_out.size(), run, "choosing thresholds",
               [&](std::size_t i) { score_held_out(features, scorer, held_out[i]); });
  const DecoderMerit merit = std::bind_front(held_out_f1, std::cref(held_out));
  plan.decoding.fit(pace, merit, learnt, run);
  return {learnt, merit(plan.decoding.load(pace, learnt))};
}

}  // namespace skelkern::sequence
