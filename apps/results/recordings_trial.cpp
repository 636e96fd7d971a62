#include "results/recordings_trial.hpp"

#include "output/table.hpp"
#include "skelkern/recording_evaluation.hpp"

namespace skelkern::cli {

RecordingsTrial::RecordingsTrial(const Trial& trial, const Dataset& data, const Recipe& recipe,
                                 EventTrial asked, const RunOptions& run)
    : trial_(trial), events_(std::move(asked)) {
  for (auto& split : evaluate_recordings(data, recipe, trial.protocol, events_.spotting, run)) {
    splits_.push_back(score_events(split, events_.overlap));
    std::ranges::move(split, std::back_inserter(found_));
  }
  events_.evaluation = score_events(found_, events_.overlap);
}

Json RecordingsTrial::json() const {
  Json result = {
      {"data", trial_.data}, {"recipe", trial_.recipe}, {"protocol", trial_.protocol.name}};
  result.update(event_trial_json(events_));
  for (std::size_t i = 0; i < splits_.size(); ++i) {
    result["splits"].push_back({{"name", trial_.protocol.splits[i].name},
                                {"frame_f1", splits_[i].frame_f1},
                                {"event_f1", splits_[i].counts.f1()},
                                {"jaccard", splits_[i].jaccard}});
  }
  return result;
}

void RecordingsTrial::print() const {
  say("{}: {}\n", trial_.protocol.name, trial_.protocol.description);
  print_event_trial(events_);
  if (splits_.size() < 2) return;
  Table table("lrrr", {"split", "frame F1", "event F1", "Jaccard"});
  for (std::size_t i = 0; i < splits_.size(); ++i) {
    Table::Row row{trial_.protocol.splits[i].name};
    for (const double figure : {splits_[i].frame_f1, splits_[i].counts.f1(), splits_[i].jaccard})
      row.push_back(fmt::format("{:.3f}", figure));
    table.add(std::move(row));
  }
  say("");
  table.print();
}

}  // namespace skelkern::cli
