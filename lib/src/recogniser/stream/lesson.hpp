#pragma once

#include <vector>

#include "recogniser/stream/detector.hpp"
#include "recogniser/stream/follower.hpp"
#include "recogniser/stream/matching.hpp"
#include "skelkern/recording.hpp"

namespace skelkern::live {

constexpr int folds = 5;

/// Ticks in which the body stays in view.
struct Passage {
  std::vector<Tick> ticks{};
  std::vector<Tick> mirrored{};  ///< Empty if sides matter.
  std::vector<Interval> actions{};
  std::vector<int> labels{};  ///< For each tick; the number of classes for background.
  std::vector<int> fold{};    ///< For each tick, the fold that holds it out.
};

/// Training recordings as a Stream would see them.
struct Lesson {
  std::size_t classes = 0;
  std::size_t context_size = 0;
  Detector detector{};  ///< What can be measured without fitting.
  std::vector<Passage> passages{};
};

/// The rate of the clips' frames, or the usual one if they have no times.
Pace pace_of_frames(std::span<const Clip* const> clips);

/// The recordings are in the model's layout.
Lesson make_lesson(const Model& model, std::span<const Recording* const> recordings, Pace pace,
                   const RunOptions& run);

}  // namespace skelkern::live
