#include "learn/rehearsal.hpp"

#include <algorithm>

#include "learn/calibration.hpp"

namespace skelkern {

Rehearsed rehearse(const TrainingSet& set, const Rehearsal& rehearsal) {
  constexpr int folds = 4;
  std::vector<double> scores;
  std::vector<int> truths;
  double right = 0;
  for (int fold = 0; fold < folds; ++fold) {
    auto labels = set.labels;
    std::vector<bool> taught(set.classes);
    for (std::size_t i = 0; i < set.size(); ++i) {
      if (set.groups[i] % folds == fold) labels[i] = -1;
      if (labels[i] >= 0) taught[labels[i]] = true;
    }
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < set.size(); ++i) {
      if (labels[i] < 0 && taught[set.labels[i]]) places.push_back(i);
    }
    if (places.empty()) continue;
    auto place = places.begin();
    for (const Scores& own : rehearsal(labels, places)) {
      truths.push_back(set.labels[*place++]);
      scores.insert(scores.end(), own.begin(), own.end());
      right += std::ranges::max_element(own) - own.begin() == truths.back() ? 1 : 0;
    }
  }
  if (truths.empty()) return {};
  return {right / static_cast<double>(truths.size()), fit_sharpness(scores, truths)};
}

}  // namespace skelkern
