#pragma once

#include "learn/metrics/matching.hpp"
#include "sequence/frames/follower.hpp"
#include "sequence/frames/timeline.hpp"
#include "sequence/verdict.hpp"
#include "skelkern/recording.hpp"

namespace skelkern::sequence {

/// Ticks in which one person stays in view.
struct Passage {
  std::vector<Tick> ticks{};
  std::vector<Tick> mirrored{};  ///< Empty if sides matter.
  std::vector<Interval> actions{};
  std::vector<int> labels{};  ///< For each tick; the number of classes for background.
  std::vector<int> groups{};  ///< For each tick. A group is held out together.
};

/// One recording as a Spotter would see it.
struct Followed {
  std::vector<Passage> passages{};
  std::vector<std::pair<int, double>> liveliness{};  ///< Of each action, with its class.
};

/// The seconds of a span, within what a Pace allows.
double seconds_in(const LabelledSpan& span, const Timeline& timeline);

/// A span is the action of whoever moves most in it, and of anyone a quarter as lively. People who
/// have no part in any span are left out. With a `group` of −1, the recording is divided by time.
Followed follow_recording(const Recording& recording, int group, const Judge& judge,
                          const Pace& pace);

}  // namespace skelkern::sequence
