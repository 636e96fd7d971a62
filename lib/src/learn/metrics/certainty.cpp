#include "learn/metrics/certainty.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string_view>

namespace skelkern {
namespace {

constexpr double normal_95 = 1.96;

// Student's t, within 1%.
double student_95(double freedom) { return normal_95 + 2.37 / freedom + 4.6 / (freedom * freedom); }

struct WeightedAnswers {
  double weight = 0;
  double right = 0;
};

}  // namespace

Bounds accuracy_interval(std::span<const SplitResult> splits, std::span<const Truth> clips) {
  std::map<std::size_t, double> clip_weights;
  std::map<std::string_view, WeightedAnswers> subjects;
  double accuracy = 0;
  for (const SplitResult& split : splits) {
    const double weight = 1.0 / static_cast<double>(splits.size() * split.outcomes.size());
    for (const Outcome& outcome : split.outcomes) {
      const double right = outcome.rank == 1 ? weight : 0;
      clip_weights[outcome.clip] += weight;
      subjects[clips[outcome.clip].subject].weight += weight;
      subjects[clips[outcome.clip].subject].right += right;
      accuracy += right;
    }
  }
  double squares = 0;
  for (const auto& entry : clip_weights) squares += entry.second * entry.second;
  double count = 1 / squares;
  const double binomial = std::max(accuracy * (1 - accuracy), 0.0);
  if (const auto groups = static_cast<double>(subjects.size()); groups >= 3 && binomial > 1e-9) {
    double variance = 0;
    for (const auto& entry : subjects)
      variance += std::pow(entry.second.right - accuracy * entry.second.weight, 2);
    variance *= groups / (groups - 1) * std::pow(student_95(groups - 1) / normal_95, 2);
    count = std::min(count, binomial / variance);
  }
  const double prior = normal_95 * normal_95 / count;
  const double half = std::sqrt(prior * binomial + prior * prior / 4);
  return {std::max((accuracy + prior / 2 - half) / (1 + prior), 0.0),
          std::min((accuracy + prior / 2 + half) / (1 + prior), 1.0)};
}

double calibration_error(std::span<const SplitResult> splits) {
  constexpr int bins = 10;
  std::array<double, bins> gaps{};
  double answers = 0;
  for (const SplitResult& split : splits) {
    for (const Outcome& outcome : split.outcomes) {
      gaps[std::min(static_cast<int>(outcome.score * bins), bins - 1)] +=
          outcome.score - (outcome.rank == 1 ? 1 : 0);
      ++answers;
    }
  }
  double sum = 0;
  for (const double gap : gaps) sum += std::abs(gap);
  return sum / answers;
}

}  // namespace skelkern
