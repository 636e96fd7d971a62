#pragma once

#include <functional>
#include <map>
#include <memory>

#include "base/settings.hpp"
#include "sequence/scores/score_feed.hpp"

namespace skelkern::sequence {

/// Ticks in which one action seems to go on, both ends included.
struct Bout {
  int label = 0;
  TickIndex start = 0;
  TickIndex end = 0;

  bool operator==(const Bout&) const = default;
};

/// The third stage: joins scores, tick by tick, into bouts.
class Decoder {
 public:
  virtual ~Decoder() = default;
  /// Both append the bouts that are now settled. There is a score for each state.
  virtual void add(std::span<const float> scores, std::vector<Bout>& settled) = 0;
  virtual void finish(std::vector<Bout>& settled) = 0;
};

/// A setting that training chooses. Its values are in order, and the middle one is the likeliest.
struct Knob {
  std::string name{};
  Range range{};
  std::vector<double> values{};
};
using Dials = std::map<std::string, double>;

/// What the labels say of the classes, beside their lengths.
struct Lore {
  std::vector<float> shares{};  ///< Of the labelled time, for each class.
  std::vector<float>
      order{};  ///< log P(next | last), (classes + 1) × classes; the last row: first.
};

struct Decoding {
  std::vector<Knob> knobs{};
  std::function<std::unique_ptr<Decoder>(const Pace&, const Lore&, const Dials&)> make{};
};

/// With the recipe's values, if it gives any.
inline Knob read_knob(const Settings& settings, Knob knob) {
  knob.values = settings.numbers(knob.name, knob.values, knob.range);
  if (knob.values.empty()) settings.reject(knob.name, "expected at least one value");
  return knob;
}

/// The ticks that a decoder may wait before it settles a bout.
TickIndex patience_of(const Pace& pace, Mode mode);

// Each is defined in the file of its name.

using DecodingByMode = std::function<Decoding(Mode)>;
DecodingByMode read_viterbi(const Settings& settings);
/// For Mode::early: a bout ends at the tick at which it is announced.
Decoding read_announcer(const Settings& settings);

}  // namespace skelkern::sequence
