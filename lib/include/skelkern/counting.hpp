#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "skelkern/clip.hpp"

namespace skelkern {

/// A movement away and back, in the input's frame numbers, both ends included.
struct Repetition {
  std::int64_t start = 0;
  std::int64_t end = 0;
  std::string label{};  ///< If a model gave one.

  bool operator==(const Repetition&) const = default;
};

/// The repetitions of whoever repeats most plainly, in order, with no model. There may be several
/// sets, and of different exercises.
std::vector<Repetition> count_repetitions(const Clip& recording);

}  // namespace skelkern
