#include "results/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "frame/text.hpp"
#include "skelkern/natural_order.hpp"

namespace skelkern::cli {
namespace {

std::string tally_of_values(const std::vector<std::string>& values, std::size_t splits) {
  constexpr std::size_t most_listed = 3;
  std::vector<std::string> kinds = distinct(values);
  if (kinds.size() == 1 && values.size() == splits) return kinds.front();
  if (kinds.size() > most_listed) return values.front() + " in the first split; it varies";
  for (std::string& kind : kinds) kind += fmt::format(" in {}", std::ranges::count(values, kind));
  return joined(kinds, "; ") + fmt::format(" of {} splits", splits);
}

Json subjects_of(const Trial& trial, const std::vector<std::size_t>& clips) {
  std::vector<std::string> subjects;
  for (const std::size_t index : clips) {
    if (!trial.clips[index].subject.empty()) subjects.push_back(trial.clips[index].subject);
  }
  return distinct(std::move(subjects));
}

Json split_json(const Trial& trial, std::size_t index, Detail detail) {
  const SplitResult& result = trial.evaluation.splits[index];
  Json json = {{"name", result.name},
               {"accuracy", result.accuracy},
               {"balanced_accuracy", result.balanced_accuracy},
               {"training_clips", result.training_clips},
               {"test_clips", result.outcomes.size()}};
  if (detail == Detail::brief) return json;
  json["train_subjects"] = subjects_of(trial, trial.protocol.splits[index].train);
  json["test_subjects"] = subjects_of(trial, trial.protocol.splits[index].test);
  json["chosen"] = choices_json(result.choices);
  Json::array_t predictions;
  for (const Outcome& outcome : result.outcomes) {
    const ClipInfo& clip = trial.clips[outcome.clip];
    predictions.push_back({{"clip", clip.name},
                           {"label", outcome.predicted},
                           {"score", outcome.score},
                           {"truth", clip.label}});
  }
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

std::vector<Choice> choices_over_splits(const Evaluation& evaluation) {
  std::vector<Choice> choices;
  std::map<std::string, std::vector<std::string>> values;
  for (const SplitResult& split : evaluation.splits) {
    for (const Choice& choice : split.choices) {
      if (!values.contains(choice.setting)) choices.push_back(choice);
      values[choice.setting].push_back(choice.value);
    }
  }
  for (Choice& choice : choices) {
    choice.value = tally_of_values(values[choice.setting], evaluation.splits.size());
  }
  return choices;
}

Json choices_json(const std::vector<Choice>& choices) {
  Json json = Json::object();
  for (const Choice& choice : choices) json[choice.setting] = choice.value;
  return json;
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
  Json json = {{"accuracy", evaluation.accuracy},
               {"spread", evaluation.spread},
               {"balanced_accuracy", evaluation.balanced_accuracy},
               {"data", trial.data},
               {"clips", trial.clips.size()},
               {"recipe", trial.recipe},
               {"dimensions", evaluation.dimensions},
               {"protocol", trial.protocol.name},
               {"protocol_description", trial.protocol.description},
               {"chosen", choices_json(choices_over_splits(evaluation))}};
  json["splits"] = std::move(splits);
  json["classes"] = std::move(classes);
  json["subjects"] = std::move(subjects);
  json["confusion"] = evaluation.confusion;
  return json;
}

}  // namespace skelkern::cli
