#include "learn/metrics/summary.hpp"

#include <cmath>
#include <map>

#include "base/text.hpp"
#include "learn/metrics/certainty.hpp"
#include "learn/metrics/numeric_scores.hpp"

namespace skelkern {
namespace {

struct Tally {
  std::size_t right = 0;
  std::size_t all = 0;

  void add(bool is_right) {
    right += is_right ? 1 : 0;
    ++all;
  }
  double share() const {
    return all > 0 ? static_cast<double>(right) / static_cast<double>(all) : 0;
  }
};

using Tallies = std::map<std::string, Tally, bool (*)(std::string_view, std::string_view)>;

void add_breakdowns(Evaluation& evaluation, std::span<const Truth> clips) {
  Tallies by_label(natural_less);
  Tallies by_prediction(natural_less);
  Tallies by_subject(natural_less);
  std::map<std::string, std::map<std::string, std::size_t>> confused;
  for (const auto& split : evaluation.splits) {
    for (const auto& outcome : split.outcomes) {
      const Truth& clip = clips[outcome.clip];
      const bool right = outcome.predicted == clip.label;
      by_label[clip.label].add(right);
      by_label.try_emplace(outcome.predicted);
      by_prediction[outcome.predicted].add(right);
      if (!clip.subject.empty()) by_subject[clip.subject].add(right);
      ++confused[clip.label][outcome.predicted];
    }
  }
  for (const auto& [label, tally] : by_label) {
    evaluation.classes.push_back({label, tally.all, by_prediction[label].share(), tally.share()});
    auto& row = evaluation.confusion.emplace_back();
    for (const auto& predicted : by_label) row.push_back(confused[label][predicted.first]);
  }
  for (const auto& [subject, tally] : by_subject)
    evaluation.subjects.push_back({subject, tally.all, tally.share()});
}

double top_accuracy(const std::vector<SplitResult>& splits, int ranks) {
  double sum = 0;
  for (const auto& split : splits) {
    Tally tally;
    for (const auto& outcome : split.outcomes) tally.add(outcome.rank > 0 && outcome.rank <= ranks);
    sum += tally.share();
  }
  return sum / static_cast<double>(splits.size());
}

}  // namespace

void score_split(SplitResult& split, std::span<const Truth> clips) {
  if (!std::isnan(split.outcomes.front().truth)) {
    split.numeric = numeric_scores({&split, 1});
    return;
  }
  Tally all;
  std::map<std::string, Tally> by_label;
  for (const auto& outcome : split.outcomes) {
    const auto& label = clips[outcome.clip].label;
    all.add(outcome.predicted == label);
    by_label[label].add(outcome.predicted == label);
  }
  double recalls = 0;
  for (const auto& entry : by_label) recalls += entry.second.share();
  split.accuracy = all.share();
  split.balanced_accuracy = recalls / static_cast<double>(by_label.size());
}

Evaluation summarise(std::vector<SplitResult> splits, std::span<const Truth> clips) {
  Evaluation evaluation{.splits = std::move(splits)};
  if (evaluation.splits.front().numeric) {
    evaluation.numeric = numeric_scores(evaluation.splits);
    return evaluation;
  }
  const auto count = static_cast<double>(evaluation.splits.size());
  for (const auto& split : evaluation.splits) {
    evaluation.accuracy += split.accuracy;
    evaluation.balanced_accuracy += split.balanced_accuracy;
  }
  evaluation.accuracy /= count;
  evaluation.balanced_accuracy /= count;
  double squares = 0;
  for (const auto& split : evaluation.splits)
    squares += std::pow(split.accuracy - evaluation.accuracy, 2);
  evaluation.spread = count > 1 ? std::sqrt(squares / (count - 1)) : 0;
  add_breakdowns(evaluation, clips);
  evaluation.interval = accuracy_interval(evaluation.splits, clips);
  evaluation.calibration_error = calibration_error(evaluation.splits);
  constexpr std::size_t few_classes = 10;
  if (evaluation.classes.size() > few_classes)
    evaluation.top5_accuracy = top_accuracy(evaluation.splits, 5);
  return evaluation;
}

}  // namespace skelkern
