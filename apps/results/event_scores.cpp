#include <algorithm>

#include "output/console.hpp"
#include "output/table.hpp"
#include "results/event_scores.hpp"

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

void print_timing(const EventTrial& trial) {
  const StreamEvaluation& evaluation = trial.evaluation;
  if (trial.spotting != Spotting::offline && !evaluation.delays.empty()) {
    say("Delay after an action's end: median {:.2f} s, longest {:.2f} s; {} within a second",
        delay_at(evaluation, 0.5), delay_at(evaluation, 1),
        percent(share_within_a_second(evaluation)));
  }
  if (trial.spotting == Spotting::early) {
    say("Announcements: F1 {:.3f}, on average {:.1f} frames after the start",
        evaluation.announcements.f1(), evaluation.announcement_frames);
  }
}

}  // namespace

Json event_trial_json(const EventTrial& trial) {
  const StreamEvaluation& evaluation = trial.evaluation;
  Json result = {{"frame_f1", evaluation.frame_f1},
                 {"event_f1", evaluation.counts.f1()},
                 {"jaccard", evaluation.jaccard},
                 {"detected", evaluation.detected},
                 {"false_positives", evaluation.false_positives}};
  result.update(event_counts_json(evaluation.counts));
  for (Json& figure : result) {
    if (evaluation.counts.actions == 0 && figure.is_number_float()) figure = Json();
  }
  result["overlap"] = trial.overlap;
  for (const auto& [overlap, f1] : evaluation.overlaps)
    result["event_f1_by_overlap"][fmt::format("{}", overlap)] = f1;
  result["minutes"] = evaluation.minutes;
  result["false_alarms_a_minute"] = evaluation.false_alarms_a_minute;
  if (trial.spotting != Spotting::offline) {
    result["delay"] = {{"median", delay_at(evaluation, 0.5)},
                       {"p90", delay_at(evaluation, 0.9)},
                       {"most", delay_at(evaluation, 1)},
                       {"within_a_second", share_within_a_second(evaluation)}};
  }
  if (trial.spotting == Spotting::early) {
    result["announcements"] = event_counts_json(evaluation.announcements);
    result["announcements"]["frames_after_start"] = evaluation.announcement_frames;
  }
  Json::array_t classes;
  for (const auto& [label, counts, frame_f1] : evaluation.classes) {
    classes.push_back(event_counts_json(counts));
    classes.back()["frame_f1"] = frame_f1;
    classes.back()["label"] = label;
  }
  result["classes"] = std::move(classes);
  return result;
}

void print_event_trial(const EventTrial& trial) {
  const StreamEvaluation& evaluation = trial.evaluation;
  const EventCounts& all = evaluation.counts;
  if (all.actions == 0) {
    return say("No labelled action to find. {} in {:.1f} minutes: {:.2f} a minute",
               counted(all.events, "false alarm"), evaluation.minutes,
               evaluation.false_alarms_a_minute);
  }
  say("Event F1 {:.3f}: precision {:.3f}, recall {:.3f}", all.f1(), all.precision(), all.recall());
  say("Found {} of {} in {:.1f} minutes, with the right label and an overlap of {} or more",
      with_commas(all.hits), counted(all.actions, "action"), evaluation.minutes, trial.overlap);
  say("{}: {:.2f} a minute", counted(all.events - all.hits, "false alarm"),
      evaluation.false_alarms_a_minute);
  print_timing(trial);
  say("Frame F1 {:.3f}", evaluation.frame_f1);
  std::vector<std::string> others;
  for (const auto& [overlap, f1] : evaluation.overlaps)
    others.push_back(fmt::format("{:.3f} at {}", f1, overlap));
  say("Event F1 by overlap: {}", joined(others));
  say("By SHREC's rule: Jaccard index {:.3f}, detected {:.3f}, false positives {:.3f}\n",
      evaluation.jaccard, evaluation.detected, evaluation.false_positives);
  Table table("lrrrrrr", {"class", "actions", "events", "precision", "recall", "F1", "frame F1"});
  for (const auto& [label, counts, frame_f1] : evaluation.classes) {
    Table::Row row{label, with_commas(counts.actions), with_commas(counts.events)};
    for (const double figure : {counts.precision(), counts.recall(), counts.f1(), frame_f1})
      row.push_back(fmt::format("{:.3f}", figure));
    table.add(std::move(row));
  }
  table.print();
}

}  // namespace skelkern::cli
