#pragma once

#include <functional>
#include <span>

#include "base/settings.hpp"
#include "sequence/frames/follower.hpp"

namespace skelkern::sequence {

/// The first stage: a row of numbers for each tick of one person.
struct FrameFeatures {
  std::size_t size = 0;
  int behind = 0;  ///< The ticks before and after a moment that bear on it.
  int ahead = 0;
  std::function<void(std::span<const Tick> ticks, int at, std::span<float> row)> describe{};
};

using FeaturesMaker = std::function<FrameFeatures(const Layout&, const Pace&)>;

/// Beyond either end of the ticks, the end stands in.
inline const Tick& nearest_tick(std::span<const Tick> ticks, int at) {
  return ticks[std::clamp(at, 0, static_cast<int>(ticks.size()) - 1)];
}

// Each is defined in the file of its name.

FeaturesMaker read_context(const Settings& settings);
/// One number from 0 to 1: whether the body is on the move.
FrameFeatures stir(const Pace& pace);

}  // namespace skelkern::sequence
