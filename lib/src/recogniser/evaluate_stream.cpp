#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "learn/metrics/matching.hpp"
#include "recogniser/sequence_model.hpp"
#include "sequence/frames/timeline.hpp"
#include "skeleton/stretches.hpp"
#include "skelkern/stream.hpp"

namespace skelkern {
namespace {

// Its counts are by class alone.
StreamEvaluation streamed_alone(const Recording& recording, const Model& model,
                                const sequence::Pace& pace, double overlap) {
  Stream stream(model);
  auto events = stream.push(recording.clip);
  for (auto& event : stream.finish()) events.push_back(std::move(event));
  StreamEvaluation evaluation{.classes = std::vector<ClassEvents>(model.classes().size())};
  const auto interval_of = [&](const auto& span) {
    return Interval{sequence::class_number(model.classes(), span.label),
                    static_cast<double>(span.start), static_cast<double>(span.end) + 1};
  };
  const auto truth = each_of(recording.spans, interval_of);
  const auto found = each_of(events, interval_of);
  for (const Interval& action : truth) {
    if (action.label >= 0) ++evaluation.classes[action.label].counts.actions;
  }

  const sequence::Timeline timeline(recording.clip, pace);
  const auto matches = match_intervals(found, truth, overlap);
  for (std::size_t i = 0; i < found.size(); ++i) {
    EventCounts& counts = evaluation.classes[found[i].label].counts;
    ++counts.events;
    if (matches[i] < 0) continue;
    ++counts.hits;
    evaluation.delays.push_back(timeline.at(events[i].reported) -
                                timeline.at(recording.spans[matches[i]].end));
  }
  evaluation.minutes = timeline[recording.clip.frames - 1] / 60;
  return evaluation;
}

void add_counts(EventCounts& sum, const EventCounts& more) {
  sum = {sum.actions + more.actions, sum.events + more.events, sum.hits + more.hits};
}

}  // namespace

StreamEvaluation evaluate_stream(const Model& model, const RecordingSource& recordings,
                                 double overlap, const RunOptions& run) {
  if (!(overlap > 0 && overlap <= 1))
    fail<UsageError>("overlap is {}; expected above 0, up to 1", overlap);
  sequence::Pace pace = detector_of(model).pace;
  pace.heeds_times = true;
  std::vector<StreamEvaluation> each(recordings.size());
  parallel_for(each.size(), run, "streaming", [&](std::size_t i) {
    each[i] = streamed_alone(recordings.recording(i), model, pace, overlap);
  });

  StreamEvaluation all;
  for (const auto& label : model.classes()) all.classes.push_back({label});
  for (const StreamEvaluation& one : each) {
    for (std::size_t c = 0; c < all.classes.size(); ++c) {
      add_counts(all.classes[c].counts, one.classes[c].counts);
      add_counts(all.counts, one.classes[c].counts);
    }
    all.delays.insert(all.delays.end(), one.delays.begin(), one.delays.end());
    all.minutes += one.minutes;
  }
  std::ranges::sort(all.delays);
  if (all.minutes > 0)
    all.false_alarms_a_minute =
        static_cast<double>(all.counts.events - all.counts.hits) / all.minutes;
  return all;
}

StreamEvaluation evaluate_stream(const Model& model, std::span<const Recording> recordings,
                                 double overlap, const RunOptions& run) {
  return evaluate_stream(model, *source_of(recordings), overlap, run);
}

}  // namespace skelkern
