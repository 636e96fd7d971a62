#include "learn/selection/folds.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/text.hpp"

namespace skelkern {

Numbering numbered(const std::vector<std::string>& names) {
  Numbering all{distinct(names)};
  for (const auto& name : names) {
    all.numbers.push_back(static_cast<int>(std::ranges::lower_bound(all.names, name, natural_less) -
                                           all.names.begin()));
  }
  return all;
}

bool can_be_held_out(const TrainingSet& set) {
  const auto strata = set.target->strata();
  std::map<int, int> group_of_stratum;
  for (std::size_t i = 0; i < set.size(); ++i) {
    if (group_of_stratum.try_emplace(strata[i], set.groups[i]).first->second != set.groups[i])
      return true;
  }
  return false;
}

TrainingSet with_neighbours_together(TrainingSet set, std::span<const double> kernel) {
  constexpr std::size_t most_together = 8;
  const auto strata = set.target->strata();
  std::map<int, std::size_t> stratum_sizes;
  std::vector<std::tuple<double, std::size_t, std::size_t>> links;  // the closest first
  for (std::size_t i = 0; i < set.size(); ++i) {
    ++stratum_sizes[strata[i]];
    const auto row = kernel.subspan(i * set.size(), set.size());
    std::size_t nearest = i;
    for (std::size_t j = 0; j < row.size(); ++j) {
      if (set.groups[j] != set.groups[i] && (nearest == i || row[j] > row[nearest])) nearest = j;
    }
    if (strata[nearest] == strata[i]) links.emplace_back(-row[nearest], i, nearest);
  }
  std::ranges::sort(links);
  for (const auto& [distance, i, j] : links) {
    const int from = set.groups[i];
    const int to = set.groups[j];
    const std::size_t together =
        std::ranges::count(set.groups, from) + std::ranges::count(set.groups, to);
    if (together <= std::min(most_together, stratum_sizes[strata[i]] / 3))
      std::ranges::replace(set.groups, from, to);
  }
  return set;
}

// For each fold, the members that it holds out. The groups take turns.
static std::vector<Places> folds_of(const TrainingSet& set, int count) {
  std::vector<Places> folds(count);
  for (std::size_t i = 0; i < set.size(); ++i) folds[set.groups[i] % count].push_back(i);
  return folds;
}

Rehearsed rehearse(const TrainingSet& set, const Rehearsal& rehearsal) {
  const auto strata = set.target->strata();
  std::map<int, std::size_t> sizes;
  for (const int stratum : strata) ++sizes[stratum];
  Places all;
  std::vector<double> scores;
  for (const Places& left_out : folds_of(set, 4)) {
    auto taught = sizes;
    for (const std::size_t place : left_out) --taught[strata[place]];
    Places scored = left_out;
    std::erase_if(scored, [&](std::size_t place) { return taught[strata[place]] == 0; });
    if (scored.empty()) continue;
    all.insert(all.end(), scored.begin(), scored.end());
    for (const Scores& own : rehearsal(left_out, scored))
      scores.insert(scores.end(), own.begin(), own.end());
  }
  if (all.empty()) return {};
  const auto target = set.target->subset(all);
  return {target->accuracy(scores), target->sharpness(scores)};
}

}  // namespace skelkern
