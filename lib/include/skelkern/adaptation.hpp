#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "skelkern/model.hpp"
#include "skelkern/splits.hpp"

namespace skelkern {

/// How So-HoT draws the two sets together, class by class.
struct AlignmentOptions {
  int dimensions = 32;        ///< Of the space where the sets meet, from 1 to 512.
  int order = 3;              ///< Moments are aligned up to this order, from 1 to 3.
  double scatter_weight = 1;  ///< Of the gaps between scatter tensors, from 0 to 10,000.
  double mean_weight = 1;     ///< Of the gaps between means, likewise.
};

struct AdaptationResult {
  std::string method{};
  std::vector<double> accuracies{};  ///< For each episode.
};

/// A large set of clips, the source, that is to help in training for a small one, the target. It
/// holds both in memory, cut down to the classes and joints that they share, under the target's
/// names. Cheap to copy.
class Adaptation {
 public:
  /// `same` gives the target's name for each class of the source that it calls otherwise. Throws
  /// Error if it names a class that is not there, or if the two sets share too little.
  Adaptation(const ClipSource& source, const ClipSource& target,
             const std::map<std::string, std::string>& same = {}, const RunOptions& run = {});

  const ClipSource& source() const;
  const ClipSource& target() const;
  const std::vector<std::string>& classes() const;

  /// So-HoT on all the clips of both: a model for clips like the target's.
  Model train(const Recipe& recipe, const AlignmentOptions& options = {},
              const RunOptions& run = {}) const;
  /// The recipe's own classifier on the source, on the target and on both pooled; then So-HoT
  /// without and with its alignment. The episodes are splits of target().
  std::vector<AdaptationResult> compare(const Recipe& recipe, std::span<const Split> episodes,
                                        const AlignmentOptions& options = {},
                                        const RunOptions& run = {}) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace skelkern
