#pragma once

#include <optional>

#include "sequence/decoders/decoder.hpp"

namespace skelkern::sequence {

/// What a model of clips makes of some frames, for each class. Empty if it refuses them.
struct Opinion {
  std::vector<double> margins{};
  std::vector<double> probabilities{};
};

/// The model of clips that has the last word on each bout.
struct Judge {
  std::vector<std::string> classes{};
  LayoutPtr layout{};
  int people = 1;  ///< The most that it was trained on.
  bool ignores_sides = false;
  std::function<Opinion(const Clip&)> opinion{};
};

/// A recipe's `sequence.verdict`: what it takes for a bout to be reported.
struct VerdictRules {
  explicit VerdictRules(const Settings& settings);

  /// The class of a bout that lasts `seconds`, by its scores and the opinion together. Nothing if
  /// it is too brief for that class, or the model does not know it. With no `usual` lengths, the
  /// scores are of no class.
  std::optional<int> label(const Bout& bout, double seconds, const Opinion& opinion,
                           std::span<const double> usual) const;

  double slightest;  ///< Of the liveliness of the class's slighter performances.
  double briefest;   ///< Of the class's usual length.
  double least_probability;
  double least_margin;
  double beyond_doubt;  ///< The probability that excuses a lower margin.
};

}  // namespace skelkern::sequence
