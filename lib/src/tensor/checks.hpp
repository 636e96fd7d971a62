#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>

#include "base/fail.hpp"

// For the public functions, which may be given anything.

namespace skelkern {

inline void check_side(int order, int side) {
  if (order < 1 || order > 3) fail<UsageError>("order is {}; expected 1, 2 or 3", order);
  const int most = order == 1 ? 1 << 24 : order == 2 ? 4096 : 256;
  if (side < 1 || side > most)
    fail("a side of {}; at order {} it may be from 1 to {}", side, order, most);
}

/// How many of `size` values each there are.
inline std::size_t whole_count(std::size_t values, std::size_t size, std::string_view what) {
  if (values % size != 0) fail("{}: {} values; expected a multiple of {}", what, values, size);
  return values / size;
}

template <class Values>
void check_finite(const Values& values, std::string_view what) {
  if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
    fail("{}: a value is NaN or infinite", what);
}

}  // namespace skelkern
