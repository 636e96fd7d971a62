#pragma once

#include <string_view>

#include "skelkern/layout.hpp"

namespace skelkern {

/// A layout in shorthand. Commas part runs of joints. A run with a `*` stands for two: first with
/// `left` in its place, then with `right`.
struct Sketch {
  std::string_view name{};
  int axes = 3;
  std::string_view joints{};
  std::string_view bones{};  ///< Each run is a chain, from parent to child.
  std::string_view centre{};
  std::string_view limbs{};
};

Layout draw(const Sketch& sketch);

}  // namespace skelkern
