#pragma once

#include "sequence/verdict.hpp"

// frames → ticks → features → a learner's scores → a decoder's bouts → a verdict on each
//
// A new kind of decoder is a file in its folder, and a line in detector.cpp.

namespace skelkern::sequence {

/// A recipe's `[sequence]`, read into the stages that carry it out.
struct SequencePlan {
  explicit SequencePlan(const Settings& settings);

  double behind;
  RowLearner learner;
  std::array<Decoding, modes.size()> decodings;
  std::vector<Knob> verdict;
  double caution;  ///< How much a false event on an unknown action is feared.
  double longest;  ///< The least for Pace::longest.
  int people;      ///< In each action; 0 to find out.
};

/// The stages, trained, for classes that have the same number of people and never overlap.
struct Detector {
  Features features;
  RowScorer scorer{};
  std::vector<Gallery> galleries{};  ///< Of whole actions, and of their openings.
  Lore lore{};
  std::vector<double> least_stray{};  ///< For each of its classes.
  std::array<Decoding, modes.size()> decodings{};
  std::array<Dials, modes.size()> dials{};
  std::vector<int> classes{};  ///< Their places among the model's.
  int layer = 0;               ///< Live, only events of different layers may overlap.

  const Gallery& gallery_for(Mode mode) const { return galleries[mode == Mode::early ? 1 : 0]; }
  const Dials& dials_of(Mode mode) const { return dials[static_cast<int>(mode)]; }
  std::unique_ptr<Decoder> decoder(Mode mode) const {
    return decodings[static_cast<int>(mode)].make(features.pace, lore, dials_of(mode));
  }
  /// All but its scorer, which the learner saves under `learner/`.
  Record record() const;
};

/// All of a model's.
struct Detectors {
  static constexpr std::string_view kind = "windows";

  /// Whether a model's record has any.
  static bool are_in(const Record& learnt);
  /// Throws Error if the record is damaged.
  Detectors(const SequencePlan& plan, const Record& learnt, std::vector<std::string> its_classes,
            const LayoutPtr& layout);

  std::vector<std::string> classes;
  std::vector<Detector> each;
};

}  // namespace skelkern::sequence
