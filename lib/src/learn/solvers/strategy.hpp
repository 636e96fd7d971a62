#pragma once

#include <span>
#include <utility>
#include <vector>

namespace skelkern {

/// How binary machines cover many classes: one for each class, or one for each pair a < b, in
/// order, positive for a.
enum class Strategy { one_against_rest, one_against_one };

constexpr int machine_count(Strategy strategy, int classes) {
  return strategy == Strategy::one_against_rest ? classes : classes * (classes - 1) / 2;
}

constexpr int machine_of_pair(int a, int b, int classes) {
  return a * (2 * classes - a - 1) / 2 + b - a - 1;
}

/// For each machine, its class and its rival, which is −1 for the rest.
std::vector<std::pair<int, int>> contests_of(Strategy strategy, int classes);

/// From the machines' decisions to a score for each class. Pairs vote, and their margins break
/// ties.
std::vector<double> class_scores(Strategy strategy, std::span<const double> decisions, int classes);

}  // namespace skelkern
