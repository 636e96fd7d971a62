#include "learn/training_set.hpp"

#include <algorithm>

#include "base/places.hpp"
#include "base/random.hpp"

namespace skelkern {

TrainingSet TrainingSet::subset(std::span<const std::size_t> places) const {
  return {at_places(rows, places), target->subset(places), at_places(groups, places), by_subject};
}

TrainingSet TrainingSet::renumbered() const {
  return {first_places(size()), target, groups, by_subject};
}

TrainingSet TrainingSet::sample(std::size_t most) const {
  if (size() <= most) return *this;
  const auto strata = target->strata();
  std::vector<std::vector<std::size_t>> members(std::ranges::max(strata) + 1);
  for (std::size_t place = 0; place < size(); ++place) members[strata[place]].push_back(place);
  Random random(1);
  for (auto& own : members) random.shuffle(own);
  std::vector<std::size_t> places;
  for (std::size_t round = 0; places.size() < most; ++round) {
    for (const auto& own : members) {
      if (round < own.size()) places.push_back(own[round]);
    }
  }
  std::sort(places.begin(), places.end());
  return subset(places);
}

}  // namespace skelkern
