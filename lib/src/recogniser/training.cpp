// Training is an evaluation with one split and nothing to test, so the two cannot disagree.

#include <algorithm>
#include <climits>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "learn/metrics/summary.hpp"
#include "learn/solvers/memory_plan.hpp"
#include "recogniser/clip_features.hpp"
#include "recogniser/judging.hpp"
#include "recogniser/model_state.hpp"
#include "recogniser/recipe_plan.hpp"
#include "recogniser/splits/fair_splits.hpp"
#include "recogniser/splits/fold.hpp"
#include "recogniser/splits/numeric_labels.hpp"
#include "skeleton/clip_span.hpp"
#include "skeleton/copies/copies.hpp"
#include "skelkern/evaluation.hpp"

namespace skelkern {
namespace {

std::vector<Truth> truths_of(const ClipSource& clips, const std::vector<double>& values) {
  std::vector<Truth> truths;
  for (const ClipInfo& info : clips.infos())
    truths.push_back({info.label, info.subject, values.empty() ? NAN : values[truths.size()]});
  return truths;
}

std::vector<double> values_of(const ClipSource& clips, const Recipe& recipe) {
  return recipe.numeric() ? numeric_labels(clips.infos()) : std::vector<double>();
}

Outcome outcome_of(std::size_t clip, const Prediction& prediction, const Truth& truth) {
  const auto rank = std::ranges::find(prediction.ranking, truth.label, &ClassScore::label);
  return {.clip = clip,
          .predicted = prediction.label,
          .score = prediction.score,
          .rank = rank == prediction.ranking.end()
                      ? 0
                      : static_cast<int>(rank - prediction.ranking.begin()) + 1,
          .value = prediction.value,
          .truth = truth.value};
}

// Runs a recipe's candidates on every split, and keeps each split's best by its own training clips.
// The splits must agree on the most people that a training clip has.
class Contest {
 public:
  Contest(const ClipSource& clips, std::span<const Split> splits, const Copies& copies,
          const std::vector<double>& values, const RunOptions& run, const ModelObserver& on_model)
      : clips_(clips),
        splits_(splits),
        run_(run),
        splits_run_(run),
        learning_run_(run),
        on_model_(on_model),
        truths_(truths_of(clips, values)),
        used_(clips_used(splits, clips.infos().size())),
        results_(splits.size()),
        winners_(splits.size()),
        dimensions_(splits.size()),
        repairs_(splits.size()) {
    for (const auto& split : splits)
      folds_.push_back(make_fold(split, clips.infos(), used_, copies, values));
  }

  std::vector<SplitResult> hold(const Recipe& recipe) {
    const auto entries = entries_of(recipe);
    for (const auto& note : entries.front().extractor.notes()) run_.warn(note);
    // With a grid, the winners are known only once all have been tuned.
    for (std::size_t e = 0; entries.size() > 1 && e < entries.size(); ++e) tune(entries, e);
    for (std::size_t e = entries.size(); e-- > 0;) fit_where_best(entries[e], e);
    warn_of_restored_clips();
    return std::move(results_);
  }

  std::size_t dimensions() const { return std::ranges::max(dimensions_); }

 private:
  struct Entry {
    Candidate candidate;
    Extractor extractor;
    bool restores = false;
  };

  struct Winner {
    std::size_t entry = 0;
    std::optional<double> merit{};
    Findings findings{};
  };

  // Entries that share features come together.
  std::vector<Entry> entries_of(const Recipe& recipe) const {
    const int people = most_people(clips_.infos(), splits_.front().train);
    std::vector<Entry> entries;
    for (const auto& candidate : candidates_of(recipe, plan_of(recipe).grid)) {
      const Extractor extractor(candidate.recipe, clips_.layout(), people);
      const auto alike = std::find_if(entries.rbegin(), entries.rend(), [&](const Entry& entry) {
        return entry.extractor.identity() == extractor.identity();
      });
      entries.insert(alike == entries.rend() ? entries.end() : alike.base(),
                     {candidate, extractor, plan_of(candidate.recipe).restores});
    }
    return entries;
  }

  Learner learner_for(const Entry& entry) {
    auto columns = std::make_shared<const Columns>(entry.extractor.columns());
    int classes = 0;
    for (const Fold& fold : folds_) classes = std::max(classes, fold.training.target->outputs());
    const std::size_t room = splits_in_memory(used_.size(), *columns, classes, run_);
    splits_run_ = with_threads_up_to(room, run_);
    learning_run_.threads =
        room > 0 ? kernel_threads(used_.size(), *columns, run_).threads : run_.threads;
    if (identity_ != entry.extractor.identity()) {
      identity_ = entry.extractor.identity();
      samples_ = {};  // free the last features before making the next
      samples_.features = features_on_demand(clips_, entry.extractor, used_, run_);
      samples_.fit_in_memory = room > 0;
    }
    samples_.columns = std::move(columns);
    const RecipePlan plan = plan_of(entry.candidate.recipe);
    samples_.most_at_once = INT_MAX;
    Learner learner = plan.make_learner(samples_, plan.tuning, learning_run_);
    splits_run_.threads = std::min(splits_run_.threads, samples_.most_at_once);
    return learner;
  }

  void tune(const std::vector<Entry>& entries, std::size_t entry) {
    const Learner learner = learner_for(entries[entry]);
    parallel_for(folds_.size(), splits_run_, "tuning", [&](std::size_t split) {
      Findings findings;
      const double merit = learner(folds_[split].training, findings).merit;
      if (!winners_[split].merit || merit > *winners_[split].merit)
        winners_[split] = {entry, merit, std::move(findings)};
    });
  }

  void fit_where_best(const Entry& entry, std::size_t index) {
    std::vector<std::size_t> won;
    for (std::size_t split = 0; split < winners_.size(); ++split) {
      if (winners_[split].entry == index) won.push_back(split);
    }
    if (won.empty()) return;
    const Learner learner = learner_for(entry);
    parallel_for(won.size(), splits_run_, "training",
                 [&](std::size_t i) { fit(entry, learner, won[i]); });
  }

  void fit(const Entry& entry, const Learner& learner, std::size_t split) {
    const Fold& fold = folds_[split];
    const Trial trial = learner(fold.training, winners_[split].findings);
    const Fit fitted = trial.fit();
    SplitResult& result = results_[split];
    result = {.name = splits_[split].name,
              .training_clips = fold.training.size(),
              .choices = entry.candidate.choices};
    result.choices.insert(result.choices.end(), trial.choices.begin(), trial.choices.end());
    result.choices.push_back(fold.grouping);
    result.influences = entry.extractor.influences(trial.shares);
    dimensions_[split] = trial.codes > 0 ? trial.codes : entry.extractor.size();

    ModelState state{.recipe = entry.candidate.recipe,
                     .extractor = entry.extractor,
                     .classes = fold.classes,
                     .sharpness = fitted.sharpness,
                     .choices = result.choices,
                     .influences = result.influences};
    if (entry.restores) state.restorer.emplace(clips_, at_places(used_, fold.training.rows));
    // The features at hand are of the clips as they were, so a restored one goes through the model.
    const auto& test = splits_[split].test;
    const auto& repairs = repairs_[split] = repairs_of(test, state);
    std::optional<Model> model;
    if (on_model_ || std::ranges::any_of(repairs, &Repairs::any)) {
      state.classifier = fitted.classifier();
      state.extractor = state.extractor.only(state.classifier->weighed_parts());
      model.emplace(std::make_shared<const ModelState>(std::move(state)));
    }
    if (!test.empty()) {
      const auto scores = fitted.score(fold.test_rows);
      result.outcomes.resize(test.size());
      parallel_for(test.size(), learning_run_, {}, [&](std::size_t i) {
        const Prediction prediction =
            repairs[i].any() ? model->predict(clips_.clip(test[i]))
                             : prediction_from(scores[i], fitted.sharpness, fold.classes);
        result.outcomes[i] = outcome_of(test[i], prediction, truths_[test[i]]);
      });
      score_split(result, truths_);
    }
    const std::lock_guard lock(observer_mutex_);
    if (on_model_) on_model_(result, *model);
  }

  void warn_of_restored_clips() const {
    std::map<std::size_t, Repairs> by_clip;
    for (std::size_t split = 0; split < splits_.size(); ++split) {
      for (std::size_t i = 0; i < repairs_[split].size(); ++i) {
        Repairs& known = by_clip[splits_[split].test[i]];
        if (!known.any()) known = repairs_[split][i];
      }
    }
    warn_of_repairs(each_of(by_clip, [](const auto& entry) { return entry.second; }),
                    *clips_.layout(), run_);
  }

  std::vector<Repairs> repairs_of(const std::vector<std::size_t>& clips,
                                  const ModelState& model) const {
    std::vector<Repairs> repairs(clips.size());
    parallel_for(model.restorer ? clips.size() : 0, learning_run_, {}, [&](std::size_t i) {
      repairs[i] = made_ready(clips_.clip(clips[i]), model).second;
    });
    return repairs;
  }

  const ClipSource& clips_;
  std::span<const Split> splits_;
  const RunOptions& run_;
  RunOptions splits_run_;    // with a thread for each split that memory has room for
  RunOptions learning_run_;  // and for what the splits share
  const ModelObserver& on_model_;
  std::vector<Truth> truths_;
  std::vector<std::size_t> used_;
  std::vector<Fold> folds_;
  std::vector<SplitResult> results_;
  std::vector<Winner> winners_;
  std::vector<std::size_t> dimensions_;
  std::vector<std::vector<Repairs>> repairs_;  // of each split's test clips
  std::string identity_;                       // of the extractor that made `samples_`
  Samples samples_;
  std::mutex observer_mutex_;
};

Split labelled_clips(std::span<const ClipInfo> infos, const RunOptions& run) {
  Split all;
  for (std::size_t clip = 0; clip < infos.size(); ++clip) {
    if (!infos[clip].label.empty()) all.train.push_back(clip);
  }
  if (all.train.empty() && !infos.empty()) require_label(infos.front());
  if (all.train.size() < infos.size()) {
    run.warn(fmt::format("{} of {} clips have no label, and are left out",
                         infos.size() - all.train.size(), infos.size()));
  }
  return all;
}

void warn_of_lone_clips(const Split& all, std::span<const ClipInfo> infos, const RunOptions& run) {
  std::set<std::string_view> labels;
  for (const auto clip : all.train) labels.insert(infos[clip].label);
  if (labels.size() < 2 || labels.size() < all.train.size()) return;
  run.warn(
      "there is only one clip of each class to learn from. If the rows of a table are separate "
      "photos, ‹stills› makes each a clip");
}

}  // namespace

Model train(const ClipSource& clips, const Recipe& recipe, const RunOptions& run) {
  const Split all = labelled_clips(clips.infos(), run);
  const auto values = values_of(clips, recipe);
  if (values.empty()) warn_of_lone_clips(all, clips.infos(), run);
  const Copies copies = find_copies(clips, all.train, run);
  if (const auto warning = copies.warning(clips.infos()); !warning.empty()) run.warn(warning);
  Model trained(nullptr);
  const ModelObserver keep = [&](const SplitResult&, const Model& model) { trained = model; };
  Contest(clips, {&all, 1}, copies, values, run, keep).hold(recipe);
  return trained;
}

Evaluation evaluate(const ClipSource& clips, const Recipe& recipe, const Protocol& protocol,
                    const RunOptions& run, const ModelObserver& on_model) {
  if (protocol.splits.empty()) fail("there are no splits to evaluate");
  for (const auto& split : protocol.splits) check_split(split, clips.infos());
  const auto values = values_of(clips, recipe);
  const auto used = clips_used(protocol.splits, clips.size());
  const Copies copies =
      protocol.copies ? Copies{*protocol.copies}.among(used) : find_copies(clips, used, run);
  const auto splits = fair_splits(protocol.splits, clips.infos(), copies, recipe.numeric(), run);
  // A second person adds descriptors, and only a split's own training clips may decide that.
  std::map<int, std::vector<std::size_t>> by_people;
  for (std::size_t i = 0; i < splits.size(); ++i)
    by_people[most_people(clips.infos(), splits[i].train)].push_back(i);

  std::vector<SplitResult> results(splits.size());
  std::size_t dimensions = 0;
  for (const auto& [people, places] : by_people) {
    const auto alike = at_places(splits, places);
    Contest contest(clips, alike, copies, values, run, on_model);
    auto own = contest.hold(recipe);
    for (std::size_t i = 0; i < places.size(); ++i) results[places[i]] = std::move(own[i]);
    dimensions = std::max(dimensions, contest.dimensions());
  }
  Evaluation evaluation = summarise(std::move(results), truths_of(clips, values));
  evaluation.dimensions = dimensions;
  return evaluation;
}

Evaluation evaluate(const ClipSource& clips, const Recipe& recipe, std::span<const Split> splits,
                    const RunOptions& run, const ModelObserver& on_model) {
  return evaluate(clips, recipe, Protocol{.splits = {splits.begin(), splits.end()}}, run, on_model);
}

Model train(std::span<const Clip> clips, const Recipe& recipe, const RunOptions& run) {
  return train(ClipSpan(clips), recipe, run);
}

Evaluation evaluate(std::span<const Clip> clips, const Recipe& recipe,
                    std::span<const Split> splits, const RunOptions& run,
                    const ModelObserver& on_model) {
  return evaluate(ClipSpan(clips), recipe, splits, run, on_model);
}

}  // namespace skelkern
