#pragma once

#include <span>

#include "recogniser/stream/follower.hpp"

namespace skelkern::live {

std::size_t context_size(const Layout& layout);

/// What surrounds tick `at`: the mean pose, velocity and speed over four stretches of time that
/// grow longer into the past. Beyond either end of `ticks`, the end stands in.
void describe_context(std::span<const Tick> ticks, int at, const Pace& pace, std::span<float> row);

/// From 0 to 1: whether the body is on the move at tick `at`.
float stir_at(std::span<const Tick> ticks, int at, const Pace& pace);

}  // namespace skelkern::live
