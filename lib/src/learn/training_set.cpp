#include "learn/training_set.hpp"

#include <algorithm>

#include "base/random.hpp"

namespace skelkern {

TrainingSet TrainingSet::subset(const std::vector<std::size_t>& places) const {
  TrainingSet part{.classes = classes};
  for (const std::size_t place : places) {
    part.rows.push_back(rows[place]);
    part.labels.push_back(labels[place]);
    part.groups.push_back(groups[place]);
  }
  return part;
}

TrainingSet TrainingSet::sample(std::size_t most) const {
  if (size() <= most) return *this;
  std::vector<std::vector<std::size_t>> members(classes);
  for (std::size_t place = 0; place < size(); ++place) members[labels[place]].push_back(place);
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
