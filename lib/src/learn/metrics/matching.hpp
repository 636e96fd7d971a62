#pragma once

#include <span>
#include <vector>

namespace skelkern {

struct Interval {
  int label = 0;
  double start = 0;
  double end = 0;
};

/// For each found interval, the true one that it hits, or -1. A hit has the same label and an
/// intersection over union of `overlap` or more; the closest pairs are matched first, one to one.
std::vector<int> match_intervals(std::span<const Interval> found, std::span<const Interval> truth,
                                 double overlap);

}  // namespace skelkern
