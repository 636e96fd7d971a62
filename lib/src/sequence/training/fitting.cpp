#include <numeric>
#include <utility>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "base/quantile.hpp"
#include "sequence/training/exhibits.hpp"
#include "sequence/training/fitting.hpp"
#include "sequence/training/samples.hpp"
#include "sequence/training/tuning.hpp"

namespace skelkern::sequence {
namespace {

Lore lore_of(const Lesson& lesson) {
  const std::size_t classes = lesson.classes.size();
  Lore lore{std::vector<float>(classes, 1), std::vector<float>((classes + 1) * classes, 0.5F)};
  for (const Passage& passage : lesson.passages) {
    std::size_t last = classes;
    for (const Bout& action : passage.actions) {
      lore.shares[action.label] += static_cast<float>(action.end - action.start);
      if (!passage.made_up)
        ++lore.order[std::exchange(last, action.label) * classes + action.label];
    }
  }
  const auto make_shares = [](std::span<float> counts) {
    const float total = std::reduce(counts.begin(), counts.end());
    for (float& count : counts) count /= total;
  };
  make_shares(lore.shares);
  for (std::size_t last = 0; last <= classes; ++last)
    make_shares(std::span(lore.order).subspan(last * classes, classes));
  for (float& chance : lore.order) chance = std::log(chance);
  return lore;
}

// Well under the slighter performances of each class.
std::vector<double> least_strays(const Lesson& lesson) {
  std::vector<std::vector<double>> by_class(lesson.classes.size());
  for (const Passage& passage : lesson.passages) {
    for (const Bout& action : passage.actions)
      by_class[action.label].push_back(
          stray(passage.ticks, action.start, action.end, lesson.shape));
  }
  return each_of(by_class, [](const auto& own) { return 0.4 * quantile(own, 0.1); });
}

// A background that is full of movement has shown the learner what to ignore. The less of that
// there was beside the actions, the more unknown actions are to be feared.
double unknowns_to_expect(const Lesson& lesson) {
  constexpr double most = 5;
  constexpr double even_odds = 2.65;  // the ratio of movement at which it expects one for one
  const TickIndex step = lesson.pace.ticks(lesson.pace.action / 2);
  double labelled = 0;
  double unlabelled = 1e-9;
  for (const Passage& passage : lesson.passages) {
    for (TickIndex at = 0; at + step < passage.ticks.end(); at += step) {
      const int state = passage.state(at + step / 2);
      const double movement = std::min(stray(passage.ticks, at, at + step, lesson.shape), 1.0);
      if (state >= 0) labelled += movement;
      if (state == Passage::background && !passage.made_up) unlabelled += movement;
    }
  }
  return std::min(std::pow(labelled / unlabelled / even_odds, 2), most);
}

double examples_a_class(const Lesson& lesson) {
  std::size_t count = 0;
  for (const Passage& passage : lesson.passages)
    count += passage.repeat ? 0 : passage.actions.size();
  return static_cast<double>(count) / static_cast<double>(lesson.classes.size());
}

FittedDetectors fit_detector(const Lesson& lesson, const SequencePlan& plan,
                             const RunOptions& run) {
  Detector detector{.features = {lesson.shape, lesson.pace, fit_channels(lesson, run), plan.behind},
                    .lore = lore_of(lesson),
                    .least_stray = least_strays(lesson),
                    .decodings = plan.decodings,
                    .classes = lesson.classes,
                    .layer = lesson.layer};
  Features& features = detector.features;
  features.pace.longest = std::max(features.pace.longest, plan.longest);
  const bool mirror = ignores_sides(lesson);
  detector.galleries = {exhibit(lesson, Mode::offline, mirror),
                        exhibit(lesson, Mode::early, mirror)};

  // The rest of the memory is for the model of clips, the ticks and the rehearsal.
  const std::size_t count =
      std::min<std::size_t>(plan.learner.most_rows(features.size(), working_memory(run) / 3),
                            std::max<TickIndex>(4 * lesson.length(), 1000));
  const RowFit fit = plan.learner.fit(sample_rows(lesson, features, count, mirror, run), run);
  const auto rehearsed = rehearse(lesson, features, fit, run);
  const double unknowns = plan.caution * unknowns_to_expect(lesson);
  double merit = 0;
  for (const Mode mode : modes) {
    run.progress("tuning", static_cast<int>(mode), modes.size());
    // Offline, the point is to label every frame.
    merit += tune(detector, mode, plan.verdict, rehearsed,
                  mode == Mode::offline ? unknowns / 100 : unknowns, run);
  }
  // A few examples show less variety than there will be.
  if (const Knob& limit = plan.verdict.back(); limit.values.size() > 1) {
    const double ease = 1 + 1 / examples_a_class(lesson);
    for (Dials& dials : detector.dials)
      dials[limit.name] = std::min(ease * dials[limit.name], limit.range.high);
  }
  run.progress("tuning", modes.size(), modes.size());
  Record learnt = detector.record();
  learnt.put_group("learner", fit.learnt);
  return {std::move(learnt), merit};
}

}  // namespace

FittedDetectors fit_detectors(std::span<const Lesson> lessons, const SequencePlan& plan,
                              const RunOptions& given) {
  constexpr std::size_t thread_bytes = 50'000'000;  // with what it has freed but keeps
  const RunOptions run = with_threads_up_to(working_memory(given) / thread_bytes, given);
  const SerialBlas serial_blas;
  FittedDetectors all;
  all.learnt.put("kind", std::string(Detectors::kind));
  all.learnt.put_number("frame_seconds", lessons.front().pace.frame);
  all.learnt.put_number("heeds_times", lessons.front().pace.heeds_times ? 1 : 0);
  all.learnt.put_number("detectors", static_cast<double>(lessons.size()));
  for (std::size_t i = 0; i < lessons.size(); ++i) {
    const FittedDetectors one = fit_detector(lessons[i], plan, run);
    all.learnt.put_group(std::to_string(i), one.learnt);
    all.merit += one.merit;
  }
  return all;
}

}  // namespace skelkern::sequence
