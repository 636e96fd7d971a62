#pragma once

#include "skelkern/tensor.hpp"

namespace skelkern {

inline constexpr int most_pivots = 32;

/// Time runs from 0 at the first frame to 1 at the last.
inline double time_of(int frame, int frames) {
  return frames > 1 ? static_cast<double>(frame) / (frames - 1) : 0;
}

}  // namespace skelkern
