#include "learn/target.hpp"

#include <algorithm>
#include <cmath>

#include "base/places.hpp"
#include "learn/selection/calibration.hpp"

namespace skelkern {

std::vector<int> Classes::without(std::span<const std::size_t> places) const {
  std::vector<int> kept = labels;
  for (const std::size_t place : places) kept[place] = -1;
  return kept;
}

std::shared_ptr<const Target> Classes::subset(std::span<const std::size_t> places) const {
  return std::make_shared<const Classes>(at_places(labels, places), count);
}

std::vector<double> Classes::goals() const {
  std::vector<double> goals(labels.size() * count, -1);
  for (std::size_t i = 0; i < labels.size(); ++i) goals[i * count + labels[i]] = 1;
  return goals;
}

double Classes::merit(std::span<const double> scores) const {
  constexpr double cap = 0.3;
  double sum = 0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const auto own = scores.subspan(i * count, count);
    double rival = -HUGE_VAL;
    for (int c = 0; c < count; ++c) rival = c == labels[i] ? rival : std::max(rival, own[c]);
    sum += std::min(cap, own[labels[i]] - rival);
  }
  return sum / static_cast<double>(labels.size());
}

double Classes::accuracy(std::span<const double> scores) const {
  double right = 0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const auto own = scores.subspan(i * count, count);
    right += std::ranges::max_element(own) - own.begin() == labels[i] ? 1 : 0;
  }
  return right / static_cast<double>(labels.size());
}

double Classes::sharpness(std::span<const double> scores) const {
  return fit_sharpness(scores, labels);
}

}  // namespace skelkern
