#include "results/trial.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "skelkern/natural_order.hpp"

namespace skelkern::cli {
namespace {

Json subjects_of(const Trial& trial, const std::vector<std::size_t>& clips) {
  std::vector<std::string> subjects;
  for (const std::size_t index : clips) {
    if (!trial.clips[index].subject.empty()) subjects.push_back(trial.clips[index].subject);
  }
  return distinct(std::move(subjects));
}

Json numeric_json(const NumericScores& scores) {
  Json json = {{"correlation", nullptr}};
  if (scores.correlation) json["correlation"] = *scores.correlation;
  json.update({{"mean_absolute_error", scores.mean_absolute_error},
               {"root_mean_square_error", scores.root_mean_square_error},
               {"baseline_error", scores.baseline_error}});
  for (auto& figure : json) figure = scores.tested > 0 ? figure : Json();
  return json;
}

Json outcome_json(const Outcome& outcome, const ClipInfo& clip, bool numeric) {
  if (!numeric)
    return {{"clip", clip.name},
            {"label", outcome.predicted},
            {"score", outcome.score},
            {"truth", clip.label}};
  return {{"clip", clip.name},
          {"value", outcome.value ? Json(*outcome.value) : Json()},
          {"truth", outcome.truth}};
}

Json accuracy_json(const Evaluation& evaluation) {
  Json json = {{"accuracy", evaluation.accuracy},
               {"accuracy_interval", {evaluation.interval.low, evaluation.interval.high}},
               {"spread", evaluation.spread},
               {"balanced_accuracy", evaluation.balanced_accuracy},
               {"calibration_error", evaluation.calibration_error}};
  if (evaluation.top5_accuracy) json["top5_accuracy"] = *evaluation.top5_accuracy;
  return json;
}

Json split_json(const Trial& trial, std::size_t index, Detail detail) {
  const SplitResult& result = trial.evaluation.splits[index];
  Json json = {{"name", result.name}};
  json.update(result.numeric ? numeric_json(*result.numeric)
                             : Json{{"accuracy", result.accuracy},
                                    {"balanced_accuracy", result.balanced_accuracy}});
  json.update({{"training_clips", result.training_clips}, {"test_clips", result.outcomes.size()}});
  if (detail == Detail::brief) return json;
  json["train_subjects"] = subjects_of(trial, trial.protocol.splits[index].train);
  json["test_subjects"] = subjects_of(trial, trial.protocol.splits[index].test);
  json["chosen"] = choices_json(result.choices);
  Json::array_t predictions;
  for (const Outcome& outcome : result.outcomes)
    predictions.push_back(
        outcome_json(outcome, trial.clips[outcome.clip], result.numeric.has_value()));
  json["predictions"] = std::move(predictions);
  return json;
}

}  // namespace

std::vector<Verdict> verdicts(const Evaluation& evaluation) {
  std::map<std::size_t, std::size_t> tested;
  std::map<std::pair<std::size_t, std::string>, Verdict> found;
  for (const SplitResult& split : evaluation.splits) {
    for (const Outcome& outcome : split.outcomes) {
      ++tested[outcome.clip];
      const Verdict first{outcome.clip, outcome.predicted, outcome.score};
      ++found.try_emplace({outcome.clip, outcome.predicted}, first).first->second.times;
    }
  }
  std::vector<Verdict> all;
  for (auto& [key, verdict] : found) {
    verdict.tested = tested[verdict.clip];
    all.push_back(std::move(verdict));
  }
  return all;
}

std::vector<MeanAnswer> mean_answers(const Evaluation& evaluation) {
  std::map<std::size_t, std::vector<const Outcome*>> by_clip;
  for (const SplitResult& split : evaluation.splits) {
    for (const Outcome& outcome : split.outcomes) {
      if (outcome.value) by_clip[outcome.clip].push_back(&outcome);
    }
  }
  std::vector<MeanAnswer> all;
  for (const auto& [clip, outcomes] : by_clip) {
    MeanAnswer& estimate = all.emplace_back(MeanAnswer{clip, outcomes.front()->truth});
    for (const Outcome* outcome : outcomes)
      estimate.value += outcome->value.value_or(0) / static_cast<double>(outcomes.size());
  }
  std::ranges::stable_sort(all, std::greater(),
                           [](const MeanAnswer& of) { return std::abs(of.value - of.truth); });
  return all;
}

Json trial_json(const Trial& trial, Detail detail) {
  const Evaluation& evaluation = trial.evaluation;
  Json::array_t splits;
  for (std::size_t index = 0; index < evaluation.splits.size(); ++index) {
    splits.push_back(split_json(trial, index, detail));
  }
  Json::array_t classes;
  for (const ClassResult& result : evaluation.classes) {
    classes.push_back({{"label", result.label},
                       {"tested", result.tested},
                       {"precision", result.precision},
                       {"recall", result.recall}});
  }
  Json::array_t subjects;
  for (const SubjectResult& result : evaluation.subjects) {
    subjects.push_back(
        {{"subject", result.subject}, {"tested", result.tested}, {"accuracy", result.accuracy}});
  }
  Json json = evaluation.numeric ? numeric_json(*evaluation.numeric) : accuracy_json(evaluation);
  json.update({{"data", trial.data},
               {"clips", trial.clips.size()},
               {"recipe", trial.recipe},
               {"dimensions", evaluation.dimensions},
               {"protocol", trial.protocol.name},
               {"protocol_description", trial.protocol.description},
               {"chosen", choices_json(choices_over_splits(evaluation))},
               {"influences", influences_json(influences_over_splits(evaluation))}});
  json["splits"] = std::move(splits);
  if (evaluation.numeric) return json;
  json["classes"] = std::move(classes);
  json["subjects"] = std::move(subjects);
  json["confusion"] = evaluation.confusion;
  return json;
}

}  // namespace skelkern::cli
