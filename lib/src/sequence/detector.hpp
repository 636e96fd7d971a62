#pragma once

#include "learn/row_learner.hpp"
#include "sequence/features/frame_features.hpp"
#include "sequence/verdict.hpp"

// frames → ticks → features → a learner's scores → a decoder's bouts → a clip model's verdict
//
// A new kind of features or of decoder is a file in its folder, and a line in detector.cpp.

namespace skelkern::sequence {

/// A recipe's `[sequence]`, read into the stages that carry it out.
struct SequencePlan {
  explicit SequencePlan(const Settings& settings);

  FeaturesMaker features;
  RowLearner learner;
  Decoding decoding;
  VerdictRules verdict;
  std::string kind;   ///< Of the features and the learner, as a model file names them.
  double background;  ///< Its share of the ticks that are learnt from.
  double longest;     ///< The least for Pace::longest.
};

/// The stages, trained. They say cheaply which action is under way, so that the model of clips need
/// only look at each action once.
struct Detector {
  /// From what fit_detector has `learnt`. With nothing there, it has one score, for movement of any
  /// kind. Throws Error if the record is damaged.
  Detector(const SequencePlan& plan, const Record& learnt, const Judge& judge);
  /// What a record holds before the learner and the decoder add to it.
  static Record record_of(const SequencePlan& plan, const Pace& pace, std::vector<double> slight);

  bool knows_classes;
  VerdictRules verdict;
  Pace pace;
  FrameFeatures features;
  RowScorer scorer;
  DecoderMaker decoder;
  std::vector<double> least_liveliness;  ///< For each score.
};

}  // namespace skelkern::sequence
