#pragma once

#include "sequence/frames/timeline.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern::sequence {

inline constexpr int fold_count = 5;

/// A span, and who has a part in it.
struct Action {
  int label = -1;  ///< Among the model's classes, if it is one of them.
  double start = 0;
  double end = 0;
  std::vector<int> movers{};  ///< Whoever moves most, and anyone a quarter as lively.
  std::vector<int> pair{};    ///< The first of those and the nearest other; empty if none is near.
};

/// A labelled recording without its coordinates. Times are on a FrameClock.
struct Outline {
  std::size_t index = 0;  ///< In the source.
  std::string subject{};
  double seconds = 0;
  std::vector<int> people{};  ///< Liveliest first.
  std::vector<Action> actions{};
  std::vector<std::pair<double, double>> reviewed{};
  bool is_clip = false;  ///< One action fills it, so it shows no background.
  int fold = 0;          ///< Or −1, if it is the only one and must be divided in time.
};

struct Outlines {
  Pace clock{};
  std::vector<Outline> each{};  ///< Their order does not depend on that of the source.
};

/// Checked, and with a span even if it is a plain clip, whose frame numbers need not rise.
Recording training_recording(const RecordingSource& source, std::size_t index);

/// Of the recordings that have spans, since one with none may be full of actions, and of as many
/// labelled clips as are worth learning from. Each thread holds one at a time.
Outlines outline(const RecordingSource& source, std::span<const std::string> classes,
                 const RunOptions& run);

}  // namespace skelkern::sequence
