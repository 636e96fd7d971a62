#pragma once

#include "sequence/decoders/decoder.hpp"

namespace skelkern::sequence {

/// Ticks in which the same people stay in view, with their labels.
struct Passage {
  static constexpr int background = -1;
  static constexpr int unreviewed = -2;

  Rows ticks{};
  int fold = 0;
  std::vector<Bout> actions{};  ///< In the order of their starts.
  std::vector<int> states{};    ///< For each tick: class × phases + phase, or one of the above.
  bool made_up = false;         ///< Spliced from clips.
  bool repeat = false;          ///< From clips that another passage has too.

  int state(TickIndex at) const {
    return at < std::ssize(states) ? states[std::max<TickIndex>(at, 0)]
                                   : std::min(states.back(), background);
  }

  /// It may reach beyond the ticks. With a label of −1, it is known to be none of the classes.
  void label(const Bout& action) {
    const Bout within{action.label, std::max<TickIndex>(action.start, 0),
                      std::min(action.end, ticks.end() - 1)};
    for (TickIndex at = within.start; at <= within.end; ++at) {
      const auto phase =
          static_cast<int>((at - action.start) * phases / (action.end - action.start + 1));
      states[at] =
          action.label < 0 ? std::max(states[at], background) : action.label * phases + phase;
    }
    if (action.label >= 0 && 2 * (within.end - within.start) >= action.end - action.start)
      actions.push_back(within);
  }
};

}  // namespace skelkern::sequence
