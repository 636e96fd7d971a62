#pragma once

#include <functional>
#include <memory>
#include <span>

#include "base/record.hpp"
#include "base/settings.hpp"
#include "sequence/frames/pace.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern::sequence {

/// A time in which one person seems to perform an action.
struct Bout {
  int label = 0;
  double onset = 0;  ///< When any class began to score: actions often start alike.
  double start = 0;  ///< When this one took the lead.
  double end = 0;
  std::vector<double> masses{};  ///< For each class, the integral of its score above 0.
};

/// The last stage: joins one person's scores, tick by tick, into bouts.
class Decoder {
 public:
  virtual ~Decoder() = default;
  /// Both append the bouts that have ended.
  virtual void add(std::span<const float> scores, double time, std::vector<Bout>& ended) = 0;
  virtual void finish(std::vector<Bout>& ended) = 0;
};

using DecoderMaker = std::function<std::unique_ptr<Decoder>()>;
/// How well a decoder finds the actions of held-out subjects, from 0 to 1.
using DecoderMerit = std::function<double(const DecoderMaker&)>;

struct Decoding {
  /// Puts in `learnt` whatever the settings leave to be chosen.
  std::function<void(const Pace&, const DecoderMerit&, Record& learnt, const RunOptions&)> fit{};
  /// Throws Error if what was learnt is damaged.
  std::function<DecoderMaker(const Pace&, const Record& learnt)> load{};
};

// In runs.cpp.

Decoding read_runs(const Settings& settings);
/// For the score of stir(): each burst of movement between pauses.
DecoderMaker bursts(const Pace& pace);

}  // namespace skelkern::sequence
