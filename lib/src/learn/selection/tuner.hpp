#pragma once

#include "learn/kernels/fusion.hpp"
#include "learn/learner.hpp"

namespace skelkern {

struct Tuned {
  Mixture mixture{};
  double merit = 0;
  double sharpness = 1;  ///< For one-against-rest scores.
  std::vector<Choice> choices{};
  std::vector<double> shares{};  ///< The weights, summing to 1.
};

/// Chooses mirroring and the parts' weights by leaving out one group of `set` at a time.
/// `fusion` is over the same rows as `set`, which is a sample of `whole` members, or all of them.
Tuned tune_mixture(const Fusion& fusion, TrainingSet set, std::size_t whole, const Columns& columns,
                   const Tuning& tuning, double c);

}  // namespace skelkern
