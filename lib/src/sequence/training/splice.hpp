#pragma once

#include <string>

#include "sequence/training/passage.hpp"

namespace skelkern::sequence {

/// The ticks of one action.
struct Snippet {
  Rows ticks{};
  int label = 0;  ///< −1 if it is none of the classes.
  int fold = 0;
  std::string subject{};
};

/// Made-up passages of each fold's snippets in a shuffled order, several times over if they are
/// few. Between two the body rests, jitters and moves to its next pose, or goes straight on.
std::vector<Passage> splice(std::span<const Snippet> snippets, const TickShape& shape,
                            const Pace& pace);

}  // namespace skelkern::sequence
