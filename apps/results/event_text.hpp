#pragma once

#include <span>

#include "skelkern/stream.hpp"

namespace skelkern::cli {

/// A line for each, written at once.
void print_events(std::span<const Event> events, bool json);

void print_stream_evaluation(const StreamEvaluation& evaluation, double overlap, bool json);

}  // namespace skelkern::cli
