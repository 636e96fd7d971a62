#pragma once

#include "sequence/training/passages.hpp"

namespace skelkern::sequence {

/// Training recordings as a Spotter would see them, and what can be measured of them without
/// fitting. It does not depend on the recipe's `[sequence]`, nor on the order of the input.
struct Lesson {
  Pace pace{};
  std::vector<double> slight{};  ///< For each class, the liveliness of its slighter performances.
  std::vector<Passage> passages{};  ///< None if there is nothing to learn from.
};

/// Each thread holds one recording at a time; only the ticks are kept. Recordings with hardly any
/// background count as the clips of their actions.
Lesson make_lesson(const RecordingSource& recordings, const Judge& judge, const RunOptions& run);
/// From some of the clips, joined with pauses to stand in for recordings.
Lesson make_lesson(const ClipSource& clips, const Judge& judge, const RunOptions& run);

}  // namespace skelkern::sequence
