#include "learn/solvers/strategy.hpp"

#include <algorithm>
#include <cmath>

namespace skelkern {

std::vector<std::pair<int, int>> contests_of(Strategy strategy, int classes) {
  std::vector<std::pair<int, int>> contests;
  for (int a = 0; a < classes; ++a) {
    if (strategy == Strategy::one_against_rest) contests.emplace_back(a, -1);
    for (int b = a + 1; strategy == Strategy::one_against_one && b < classes; ++b)
      contests.emplace_back(a, b);
  }
  return contests;
}

std::vector<double> class_scores(Strategy strategy, std::span<const double> decisions,
                                 int classes) {
  if (strategy == Strategy::one_against_rest) return {decisions.begin(), decisions.end()};
  std::vector<double> votes(classes);
  std::vector<double> worst_margin(classes, INFINITY);
  for (int a = 0; a < classes; ++a) {
    for (int b = a + 1; b < classes; ++b) {
      const double decision = decisions[machine_of_pair(a, b, classes)];
      ++votes[decision > 0 ? a : b];
      worst_margin[a] = std::min(worst_margin[a], decision);
      worst_margin[b] = std::min(worst_margin[b], -decision);
    }
  }
  // The margin leads, so that a narrow win scores lower than a clear one; a class with fewer votes
  // than the winner is held just below it.
  int winner = 0;
  for (int c = 1; c < classes; ++c) {
    if (std::pair(votes[c], worst_margin[c]) > std::pair(votes[winner], worst_margin[winner]))
      winner = c;
  }
  for (int c = 0; c < classes; ++c) {
    if (c != winner) worst_margin[c] = std::min(worst_margin[c], worst_margin[winner] - 1e-3);
  }
  return worst_margin;
}

}  // namespace skelkern
