#pragma once

#include <span>

#include "output/json.hpp"
#include "skelkern/events.hpp"

namespace skelkern::cli {

/// A line for each, written at once. Offline, `reported` says nothing and is left out.
void print_events(std::span<const Event> events, bool json, Spotting spotting);

/// For each recording and class: the number of bouts, their lengths, and the time to the first.
Json::array_t bout_summary_json(std::span<const Segmentation> found);
void print_bout_summary(std::span<const Segmentation> found);

}  // namespace skelkern::cli
