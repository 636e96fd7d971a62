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

/// The same for announcements, each made at its `end`. The first within a true interval hits it.
std::vector<int> match_announcements(std::span<const Interval> found,
                                     std::span<const Interval> truth);

/// How much the found intervals of one class cover, how much the true ones do, and how much both.
struct Coverage {
  double found = 0;
  double truth = 0;
  double both = 0;

  double f1() const { return both > 0 ? 2 * both / (found + truth) : 0; }
};

/// Adds to the coverage of each label. What several intervals of a side cover counts once.
void add_coverage(std::span<const Interval> found, std::span<const Interval> truth,
                  std::span<Coverage> by_label);
/// The mean over the labels that have any truth.
double mean_f1(std::span<const Coverage> by_label);

}  // namespace skelkern
