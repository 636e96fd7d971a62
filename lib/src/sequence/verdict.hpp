#pragma once

#include <optional>

#include "sequence/decoders/decoder.hpp"
#include "sequence/scores/gallery.hpp"

namespace skelkern::sequence {

/// A second look at a bout, as a whole.
struct Evidence {
  /// Of a bout that is longer than the pace's `longest`, only the end is looked at.
  Evidence(const Bout& bout, const ScoreFeed& feed, Mode mode, const Gallery& gallery,
           int without_fold = -1);

  int decoded;                    ///< The decoder's class.
  std::vector<double> scores;     ///< For each class, its mean; for an announcement, its latest.
  std::vector<double> distances;  ///< To each class in the gallery,
  std::vector<double> oddness;    ///< and as a multiple of the usual.
  double stray;
};

/// The last stage. It reads two dials: `trust`, the weight of distances against scores in choosing
/// the class, and `oddness`, the most that the class may have. Nothing if the bout is unlike its
/// class, or moves less than `least_stray` of it.
std::optional<int> verdict(const Evidence& evidence, const Dials& dials,
                           std::span<const double> least_stray);

/// Those dials.
std::vector<Knob> read_verdict(const Settings& settings);

}  // namespace skelkern::sequence
