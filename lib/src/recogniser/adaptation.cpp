#include "recogniser/adaptation.hpp"

#include <algorithm>
#include <numeric>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "learn/feature_matrix.hpp"
#include "recogniser/clip_features.hpp"
#include "recogniser/fold.hpp"
#include "recogniser/model_state.hpp"
#include "recogniser/recipe_plan.hpp"
#include "skeleton/clip_span.hpp"

namespace skelkern {
namespace {

std::vector<std::size_t> first_places(std::size_t count) {
  std::vector<std::size_t> places(count);
  std::iota(places.begin(), places.end(), 0);
  return places;
}

std::vector<std::size_t> never_tested(const Domains& domains, std::span<const Split> episodes) {
  std::vector<bool> tested(domains.clips.size());
  for (const auto& episode : episodes) {
    for (const auto clip : episode.test) tested[domains.first_target + clip] = true;
  }
  auto clips = first_places(tested.size());
  std::erase_if(clips, [&](std::size_t clip) { return tested[clip]; });
  return clips;
}

// Both domains' clips, described once. No episode's test clips have a say in the descriptors.
struct DescribedDomains {
  ClipSpan clips;
  std::vector<std::size_t> all;
  RecipePlan plan;
  Extractor extractor;
  Samples samples;

  DescribedDomains(const Domains& domains, const Recipe& recipe, std::span<const Split> episodes,
                   const RunOptions& run)
      : clips(domains.clips),
        all(first_places(clips.size())),
        plan(plan_of(recipe)),
        extractor(recipe, clips.layout(),
                  most_people(clips.infos(), never_tested(domains, episodes))) {
    if (!plan.grid.empty())
      fail<UsageError>("adapting searches no grid; give `{}` one value", plan.grid[0].key);
    for (const auto& note : extractor.notes()) run.warn(note);
    samples = {in_memory(features_on_demand(clips, extractor, all, run), run),
               std::make_shared<const Columns>(extractor.columns())};
  }

  double accuracy(const Learner& learner, const Split& split) const {
    const Fold fold = make_fold(split, clips.infos(), all);
    const Trial trial = learner(fold.training);
    const auto scores = trial.fit().score(fold.test_rows);
    double right = 0;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      const auto& truth = clips.infos()[split.test[i]].label;
      right += prediction_from(scores[i], 1, fold.classes).label == truth ? 1 : 0;
    }
    return right / static_cast<double>(scores.size());
  }
};

struct AdaptationMethod {
  const char* name;
  Learner learner;
  bool source = true;
  bool target = true;
};

Split split_for(const AdaptationMethod& method, const Split& episode, std::size_t first_target) {
  Split split{episode.name, first_places(method.source ? first_target : 0)};
  for (const auto clip : episode.train) {
    if (method.target) split.train.push_back(first_target + clip);
  }
  for (const auto clip : episode.test) split.test.push_back(first_target + clip);
  return split;
}

}  // namespace

Model train_adapted(const Domains& domains, const Recipe& recipe, const SoHotSettings& settings,
                    const RunOptions& run) {
  const Settings classifier = Settings::parse(recipe.toml(), "").table("classifier");
  if (classifier.word("kind", "svm", {}) != "svm")
    classifier.reject("kind", "adaptation fits a classifier of its own; leave this at svm");
  DescribedDomains described(domains, recipe, {}, run);
  const Fold fold = make_fold({.train = described.all}, described.clips.infos(), described.all);
  const Learner learner =
      so_hot_learner(described.samples, domains.first_target, settings, described.plan.tuning, run);
  const SerialBlas serial_blas;
  const Trial trial = learner(fold.training);
  return Model(std::make_shared<const ModelState>(ModelState{.recipe = recipe,
                                                             .extractor = described.extractor,
                                                             .classes = fold.classes,
                                                             .classifier = trial.fit().classifier(),
                                                             .choices = trial.choices}));
}

std::vector<AdaptationResult> compare_adaptation(const Domains& domains, const Recipe& recipe,
                                                 const SoHotSettings& settings,
                                                 std::span<const Split> episodes,
                                                 const RunOptions& run) {
  DescribedDomains described(domains, recipe, episodes, run);
  const auto so_hot = [&](const SoHotSettings& own) {
    return so_hot_learner(described.samples, domains.first_target, own, described.plan.tuning, run);
  };
  const Learner plain = described.plan.make_learner(described.samples, described.plan.tuning, run);
  const std::vector<AdaptationMethod> methods{
      {"source only", plain, true, false},
      {"target only", plain, false, true},
      {"pooled", plain},
      {"so-hot, not aligned",
       so_hot({.dimensions = settings.dimensions, .scatter_weight = 0, .mean_weight = 0})},
      {"so-hot", so_hot(settings)}};
  std::vector<AdaptationResult> results;
  for (const auto& method : methods)
    results.push_back({method.name, std::vector<double>(episodes.size())});
  parallel_for(episodes.size(), run, "adapting", [&](std::size_t e) {
    for (std::size_t m = 0; m < methods.size(); ++m) {
      results[m].accuracies[e] = described.accuracy(
          methods[m].learner, split_for(methods[m], episodes[e], domains.first_target));
    }
  });
  return results;
}

}  // namespace skelkern
