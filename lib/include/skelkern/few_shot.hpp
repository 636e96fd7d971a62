#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "skelkern/clip.hpp"
#include "skelkern/recipe.hpp"
#include "skelkern/splits.hpp"

namespace skelkern {

struct EpisodeOptions {
  int ways = 5;      ///< Classes in an episode.
  int shots = 1;     ///< Training clips of each.
  int queries = 15;  ///< Test clips of each, at most.
  int episodes = 600;
  std::uint64_t seed = 1;
};

/// N-way K-shot episodes. Each takes its shots from the training side of one of `splits`, in turn,
/// and its queries from the test side, so that the queries' subjects are unseen; evaluate() runs
/// them. Throws Error if no split has enough classes with enough clips.
std::vector<Split> draw_episodes(std::span<const ClipInfo> clips, std::span<const Split> splits,
                                 const EpisodeOptions& options);

/// The recipe with nothing left to tune. With one clip of a class, holding it out leaves nothing to
/// tune on.
Recipe without_tuning(const Recipe& recipe);

/// A mean over episodes, and half the width of its 95% confidence interval.
struct Estimate {
  double mean = 0;
  double margin = 0;
};

/// Needs two values or more.
Estimate estimate_mean(std::span<const double> values);

}  // namespace skelkern
