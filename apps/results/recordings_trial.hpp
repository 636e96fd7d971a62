#pragma once

#include <vector>

#include "results/event_scores.hpp"
#include "results/trial.hpp"
#include "skelkern/dataset.hpp"

namespace skelkern::cli {

/// A protocol's test recordings, searched whole. The figures are those of all its splits together.
class RecordingsTrial {
 public:
  /// `trial` must outlive it. `asked` gives the overlap and the kind of spotting.
  RecordingsTrial(const Trial& trial, const Dataset& data, const Recipe& recipe, EventTrial asked,
                  const RunOptions& run);

  const EventTrial& events() const { return events_; }
  const std::vector<Segmentation>& found() const { return found_; }
  Json json() const;
  void print() const;

 private:
  const Trial& trial_;
  EventTrial events_;
  std::vector<StreamEvaluation> splits_;
  std::vector<Segmentation> found_;
};

}  // namespace skelkern::cli
