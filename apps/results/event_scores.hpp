#pragma once

#include "output/json.hpp"
#include "skelkern/events.hpp"

namespace skelkern::cli {

/// An evaluation of whole recordings, with what is needed to tell people of it.
struct EventTrial {
  StreamEvaluation evaluation{};
  double overlap = 0;
  Spotting spotting = Spotting::offline;
};

Json event_trial_json(const EventTrial& trial);
void print_event_trial(const EventTrial& trial);

}  // namespace skelkern::cli
