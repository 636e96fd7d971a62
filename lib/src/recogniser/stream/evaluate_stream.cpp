#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "recogniser/stream/detector.hpp"
#include "recogniser/stream/matching.hpp"
#include "recogniser/stream/timeline.hpp"
#include "skelkern/stream.hpp"

namespace skelkern {
namespace {

std::vector<Event> events_in(const Clip& clip, const Model& model) {
  Stream stream(model);
  auto events = stream.push(clip);
  for (auto& event : stream.finish()) events.push_back(std::move(event));
  return events;
}

void count_events(const Recording& recording, const std::vector<Event>& events, const Model& model,
                  const live::Pace& pace, double overlap, StreamEvaluation& evaluation) {
  const auto interval_of = [&](const auto& span) {
    return live::Interval{live::class_number(model.classes(), span.label),
                          static_cast<double>(span.start), static_cast<double>(span.end) + 1};
  };
  std::vector<live::Interval> truth;
  for (const auto& span : recording.spans) {
    truth.push_back(interval_of(span));
    if (truth.back().label >= 0) ++evaluation.classes[truth.back().label].counts.actions;
  }
  std::vector<live::Interval> found(events.size());
  std::transform(events.begin(), events.end(), found.begin(), interval_of);

  const live::Timeline timeline(recording.clip, pace);
  const auto matches = live::match_intervals(found, truth, overlap);
  for (std::size_t i = 0; i < found.size(); ++i) {
    EventCounts& counts = evaluation.classes[found[i].label].counts;
    ++counts.events;
    if (matches[i] < 0) continue;
    ++counts.hits;
    evaluation.delays.push_back(timeline.at(events[i].reported) -
                                timeline.at(recording.spans[matches[i]].end));
  }
  evaluation.minutes += timeline[recording.clip.frames - 1] / 60;
}

}  // namespace

StreamEvaluation evaluate_stream(const Model& model, std::span<const Recording> recordings,
                                 double overlap, const RunOptions& run) {
  if (!(overlap > 0 && overlap <= 1))
    fail<UsageError>("overlap is {}; expected above 0, up to 1", overlap);
  live::Pace pace = live::detector_of(model).pace;
  pace.heeds_times = true;
  std::vector<std::vector<Event>> events(recordings.size());
  parallel_for(recordings.size(), run, "streaming",
               [&](std::size_t i) { events[i] = events_in(recordings[i].clip, model); });

  StreamEvaluation evaluation;
  for (const auto& label : model.classes()) evaluation.classes.push_back({label});
  for (std::size_t i = 0; i < recordings.size(); ++i)
    count_events(recordings[i], events[i], model, pace, overlap, evaluation);
  EventCounts& all = evaluation.counts;
  for (const auto& [label, counts] : evaluation.classes) {
    all.actions += counts.actions;
    all.events += counts.events;
    all.hits += counts.hits;
  }
  std::sort(evaluation.delays.begin(), evaluation.delays.end());
  if (evaluation.minutes > 0)
    evaluation.false_alarms_a_minute =
        static_cast<double>(all.events - all.hits) / evaluation.minutes;
  return evaluation;
}

}  // namespace skelkern
