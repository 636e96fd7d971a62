#include "skelkern/adaptation.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "learn/solvers/memory_plan.hpp"
#include "recogniser/clip_features.hpp"
#include "recogniser/model_state.hpp"
#include "recogniser/recipe_plan.hpp"
#include "recogniser/splits/fold.hpp"
#include "skeleton/clip_span.hpp"
#include "toolbox/adaptation/domains.hpp"
#include "toolbox/adaptation/so_hot.hpp"

namespace skelkern {
namespace {

// Both domains' clips, described for training sets in which a clip has at most `people`.
struct DescribedDomains {
  ClipSpan clips;
  const Copies& copies;
  std::vector<std::size_t> all;
  RecipePlan plan;
  Extractor extractor;
  RunOptions run;  // with a thread for each fit that memory has room for
  Samples samples;

  DescribedDomains(const Domains& domains, const Recipe& recipe, int people,
                   const RunOptions& given)
      : clips(domains.clips),
        copies(domains.copies),
        all(first_places(clips.size())),
        plan(plan_of(recipe)),
        extractor(recipe, clips.layout(), people) {
    if (plan.numeric) fail<UsageError>("adapting is for classes, and the recipe is numeric");
    if (!plan.grid.empty())
      fail<UsageError>("adapting searches no grid; give `{}` one value", plan.grid[0].key);
    for (const auto& note : extractor.notes()) given.warn(note);
    samples.columns = std::make_shared<const Columns>(extractor.columns());
    run = require_kernel_memory(all.size(), *samples.columns,
                                static_cast<int>(domains.classes.size()), domains.bytes, given);
    run = kernel_threads(all.size(), *samples.columns, run);
    samples.features = features_on_demand(clips, extractor, all, run);
  }

  double accuracy(const Learner& learner, const Split& split) const {
    const Fold fold = make_fold(split, clips.infos(), all, copies);
    Findings findings;
    const auto scores = learner(fold.training, findings).fit().score(fold.test_rows);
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
  bool source = true;
  bool target = true;
  std::optional<AlignmentOptions> so_hot{};  // or else the recipe's own classifier
};

Split split_for(const AdaptationMethod& method, const Split& episode, std::size_t first_target) {
  Split split{episode.name, first_places(method.source ? first_target : 0)};
  for (const auto clip : episode.train) {
    if (method.target) split.train.push_back(first_target + clip);
  }
  for (const auto clip : episode.test) split.test.push_back(first_target + clip);
  return split;
}

void check_alignment(const AlignmentOptions& options) {
  const auto check = [](std::string_view name, double value, double low, double high) {
    if (!(value >= low && value <= high))
      fail<UsageError>("{} is {}; expected {} to {}", name, value, low, high);
  };
  check("‹dimensions›", options.dimensions, 1, 512);
  check("‹order›", options.order, 1, 3);
  check("‹scatter_weight›", options.scatter_weight, 0, 1e4);
  check("‹mean_weight›", options.mean_weight, 0, 1e4);
}

}  // namespace

struct Adaptation::State {
  Domains domains;
  ClipSpan source{std::span(domains.clips).first(domains.first_target)};
  ClipSpan target{std::span(domains.clips).subspan(domains.first_target)};
};

Adaptation::Adaptation(const ClipSource& source, const ClipSource& target,
                       const std::map<std::string, std::string>& same, const RunOptions& run)
    : state_(new State{join_domains(source, target, same, run)}) {}

const ClipSource& Adaptation::source() const { return state_->source; }
const ClipSource& Adaptation::target() const { return state_->target; }
const std::vector<std::string>& Adaptation::classes() const { return state_->domains.classes; }

Model Adaptation::train(const Recipe& recipe, const AlignmentOptions& options,
                        const RunOptions& run) const {
  check_alignment(options);
  const Domains& domains = state_->domains;
  const Settings classifier = Settings::parse(recipe.toml(), "").table("classifier");
  if (classifier.word("kind", "svm", {}) != "svm")
    classifier.reject("kind", "adaptation fits a classifier of its own; leave this at svm");
  DescribedDomains described(
      domains, recipe, std::max(most_people(source().infos()), most_people(target().infos())), run);
  const Fold fold =
      make_fold({.train = described.all}, described.clips.infos(), described.all, domains.copies);
  const Learner learner = so_hot_learner(described.samples, domains.first_target, options,
                                         described.plan.tuning, described.run);
  const SerialBlas serial_blas;
  Findings findings;
  const Trial trial = learner(fold.training, findings);
  return Model(std::make_shared<const ModelState>(ModelState{.recipe = recipe,
                                                             .extractor = described.extractor,
                                                             .classes = fold.classes,
                                                             .classifier = trial.fit().classifier(),
                                                             .choices = trial.choices}));
}

std::vector<AdaptationResult> Adaptation::compare(const Recipe& recipe,
                                                  std::span<const Split> episodes,
                                                  const AlignmentOptions& options,
                                                  const RunOptions& run) const {
  check_alignment(options);
  for (const Split& episode : episodes) check_split(episode, target().infos());
  const Domains& domains = state_->domains;
  const std::vector<AdaptationMethod> methods{
      {.name = "source only", .target = false},
      {.name = "target only", .source = false},
      {.name = "pooled"},
      {.name = "so-hot, not aligned",
       .so_hot =
           AlignmentOptions{
               .dimensions = options.dimensions, .scatter_weight = 0, .mean_weight = 0}},
      {.name = "so-hot", .so_hot = options}};
  const std::vector<ClipInfo> infos(domains.clips.begin(), domains.clips.end());
  // A second person adds descriptors, and only a fit's own training clips may decide that.
  using MethodAndEpisode = std::pair<std::size_t, std::size_t>;
  std::map<int, std::vector<MethodAndEpisode>> by_people;
  std::vector<AdaptationResult> results;
  for (std::size_t m = 0; m < methods.size(); ++m) {
    results.push_back({methods[m].name, std::vector<double>(episodes.size())});
    for (std::size_t e = 0; e < episodes.size(); ++e) {
      const Split split = split_for(methods[m], episodes[e], domains.first_target);
      by_people[most_people(infos, split.train)].emplace_back(m, e);
    }
  }
  for (const auto& alike : by_people) {
    DescribedDomains described(domains, recipe, alike.first, run);
    const RecipePlan& plan = described.plan;
    const Learner plain = plan.make_learner(described.samples, plan.tuning, described.run);
    described.run.threads = std::min(described.run.threads, described.samples.most_at_once);
    std::vector<Learner> learners;
    for (const auto& method : methods) {
      learners.push_back(method.so_hot ? so_hot_learner(described.samples, domains.first_target,
                                                        *method.so_hot, plan.tuning, described.run)
                                       : plain);
    }
    parallel_for(alike.second.size(), described.run, "adapting", [&](std::size_t i) {
      const auto [m, e] = alike.second[i];
      results[m].accuracies[e] =
          described.accuracy(learners[m], split_for(methods[m], episodes[e], domains.first_target));
    });
  }
  return results;
}

}  // namespace skelkern
