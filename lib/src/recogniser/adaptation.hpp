#pragma once

#include "learn/so_hot.hpp"
#include "recogniser/domains.hpp"
#include "skelkern/model.hpp"
#include "skelkern/splits.hpp"

namespace skelkern {

/// So-HoT on all the clips of both domains: a model for the target's clips.
Model train_adapted(const Domains& domains, const Recipe& recipe, const SoHotSettings& settings,
                    const RunOptions& run);

struct AdaptationResult {
  std::string method{};
  std::vector<double> accuracies{};  ///< For each episode.
};

/// The recipe's own classifier on the source, on the target and on both pooled; then So-HoT without
/// and with its alignment. The episodes count the target's clips from 0.
std::vector<AdaptationResult> compare_adaptation(const Domains& domains, const Recipe& recipe,
                                                 const SoHotSettings& settings,
                                                 std::span<const Split> episodes,
                                                 const RunOptions& run);

}  // namespace skelkern
