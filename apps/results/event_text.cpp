#include "results/event_text.hpp"

#include <algorithm>

#include "frame/console.hpp"
#include "frame/json.hpp"
#include "frame/table.hpp"

namespace skelkern::cli {
namespace {

double delay_at(const StreamEvaluation& evaluation, double share) {
  const auto& delays = evaluation.delays;
  if (delays.empty()) return NAN;
  return delays[std::lround(share * static_cast<double>(delays.size() - 1))];
}

double share_within_a_second(const StreamEvaluation& evaluation) {
  const auto& delays = evaluation.delays;
  if (delays.empty()) return NAN;
  const auto prompt = std::upper_bound(delays.begin(), delays.end(), 1.0) - delays.begin();
  return static_cast<double>(prompt) / static_cast<double>(delays.size());
}

Json event_counts_json(const EventCounts& counts) {
  return {{"f1", counts.f1()},         {"precision", counts.precision()},
          {"recall", counts.recall()}, {"actions", counts.actions},
          {"events", counts.events},   {"hits", counts.hits}};
}

Json stream_evaluation_json(const StreamEvaluation& evaluation, double overlap) {
  Json result = event_counts_json(evaluation.counts);
  for (const char* figure : {"f1", "precision", "recall"}) {
    if (evaluation.counts.actions == 0) result[figure] = Json();
  }
  result["overlap"] = overlap;
  result["minutes"] = evaluation.minutes;
  result["false_alarms_a_minute"] = evaluation.false_alarms_a_minute;
  result["delay"] = {{"median", delay_at(evaluation, 0.5)},
                     {"p90", delay_at(evaluation, 0.9)},
                     {"most", delay_at(evaluation, 1)},
                     {"within_a_second", share_within_a_second(evaluation)}};
  Json::array_t classes;
  for (const auto& [label, counts] : evaluation.classes) {
    classes.push_back(event_counts_json(counts));
    classes.back()["label"] = label;
  }
  result["classes"] = std::move(classes);
  return result;
}

}  // namespace

void print_events(std::span<const Event> events, bool json) {
  for (const Event& event : events) {
    if (!json) {
      auto line = fmt::format("{:>7} {:>7}  {:<20} {:.3f}{}{}", event.start, event.end, event.label,
                              event.score, event.recording.empty() ? "" : "  ", event.recording);
      std::ranges::replace(line, '\n', ' ');  // an event is one line, whatever its label holds
      write_line(line);
      continue;
    }
    Json line = {{"start", event.start},
                 {"end", event.end},
                 {"label", event.label},
                 {"score", event.score},
                 {"reported", event.reported}};
    if (!event.recording.empty()) line["recording"] = event.recording;
    print_json_line(line);
  }
}

void print_stream_evaluation(const StreamEvaluation& evaluation, double overlap, bool json) {
  if (json) return print_json(stream_evaluation_json(evaluation, overlap));
  const EventCounts& all = evaluation.counts;
  if (all.actions == 0) {
    return say("No labelled action to find. {} in {:.1f} minutes: {:.2f} a minute",
               counted(all.events, "false alarm"), evaluation.minutes,
               evaluation.false_alarms_a_minute);
  }
  say("Event F1 {:.3f}: precision {:.3f}, recall {:.3f}", all.f1(), all.precision(), all.recall());
  say("Found {} of {} in {:.1f} minutes, with the right label and an overlap of {} or more",
      with_commas(all.hits), counted(all.actions, "action"), evaluation.minutes, overlap);
  say("{}: {:.2f} a minute", counted(all.events - all.hits, "false alarm"),
      evaluation.false_alarms_a_minute);
  if (!evaluation.delays.empty()) {
    say("Delay after an action's end: median {:.2f} s, longest {:.2f} s; {} within a second",
        delay_at(evaluation, 0.5), delay_at(evaluation, 1),
        percent(share_within_a_second(evaluation)));
  }
  say("");
  Table table("lrrrrr", {"class", "actions", "events", "precision", "recall", "F1"});
  for (const auto& [label, counts] : evaluation.classes) {
    table.add({label, with_commas(counts.actions), with_commas(counts.events),
               fmt::format("{:.3f}", counts.precision()), fmt::format("{:.3f}", counts.recall()),
               fmt::format("{:.3f}", counts.f1())});
  }
  table.print();
}

}  // namespace skelkern::cli
