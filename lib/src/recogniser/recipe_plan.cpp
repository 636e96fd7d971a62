#include "recogniser/recipe_plan.hpp"

#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "base/places.hpp"

namespace skelkern {
namespace {

std::vector<DescriptorRecipe> read_descriptors(const Settings& recipe) {
  std::vector<DescriptorRecipe> descriptors;
  std::multiset<std::string> names;
  for (const auto& settings : recipe.tables("descriptor")) {
    auto& descriptor = descriptors.emplace_back(read_descriptor(recipe, settings));
    const auto namesakes = names.count(*names.insert(descriptor.name));
    if (namesakes > 1) descriptor.name += fmt::format("-{}", namesakes);
  }
  if (std::none_of(descriptors.begin(), descriptors.end(),
                   [](const auto& d) { return d.weight > 0 && !d.optional; })) {
    recipe.reject(
        "descriptor",
        "expected at least one [[descriptor]] with a weight above 0 that is not optional");
  }
  return descriptors;
}

std::vector<double> read_mirrors(const Settings& tune) {
  return each_of(tune.alternatives("mirror"), [](const std::string& value) {
    return Settings::parse("mirror = " + value, "").share("mirror", false);
  });
}

void read_tuning(const Settings& recipe, RecipePlan& plan) {
  const Settings tune = recipe.table("tune");
  plan.tuning.mirrors = {recipe.share("mirror", false)};
  plan.tuning.weights = tune.flag("weights", true);
  plan.tuning.by_evidence =
      tune.has("search") && tune.word("search", "", {"steps", "evidence"}) == "evidence";
  plan.tuning.most_clips = tune.integer("most-clips", 1500, {10, 1e5});
  std::size_t points = 1;
  for (const auto& key : tune.leaves()) {
    if (key == "mirror") {
      plan.tuning.mirrors = read_mirrors(tune);
    } else if (key != "weights" && key != "search" && key != "most-clips") {
      if (key.starts_with("tune")) tune.reject(key, "tuning cannot tune itself");
      if (key == "numeric") tune.reject(key, "it says what the labels are");
      if (key == "sequence.people") tune.reject(key, "it is found from the spans, or given");
      auto& grid = key.starts_with("sequence") ? plan.sequence_grid : plan.grid;
      points *= grid.emplace_back(GridAxis{key, tune.alternatives(key)}).values.size();
      if (points > 1000) tune.reject(key, "the grid would have over 1000 points");
    }
  }
}

void require_regression(const Settings& classifier) {
  for (const auto& [key, needed] : {std::pair{"kind", "svm"}, {"strategy", "one-against-rest"}}) {
    if (classifier.word(key, needed, {}) != needed)
      classifier.reject(key, fmt::format("‹numeric› needs {}", needed));
  }
}

}  // namespace

bool RecipePlan::may_mirror() const {
  return *std::max_element(tuning.mirrors.begin(), tuning.mirrors.end()) > 0;
}

RecipePlan read_plan(const Settings& recipe) {
  RecipePlan plan{.preparation = read_preparation(recipe),
                  .descriptors = read_descriptors(recipe),
                  .make_learner = read_classifier(recipe.table("classifier")),
                  .sequence = sequence::SequencePlan(recipe.table("sequence"))};
  plan.confidences = recipe.opted("confidences");
  plan.restores = recipe.opted("restore");
  plan.numeric = recipe.opted("numeric");
  if (plan.numeric) require_regression(recipe.table("classifier"));
  read_tuning(recipe, plan);
  recipe.reject_unread();
  return plan;
}

RecipePlan plan_of(const Recipe& recipe) { return read_plan(Settings::parse(recipe.toml(), "")); }

std::vector<Candidate> candidates_of(const Recipe& recipe, const std::vector<GridAxis>& grid) {
  if (grid.empty()) return {{recipe}};
  std::vector<std::vector<Choice>> points{{}};
  for (const auto& axis : grid) {
    std::vector<std::vector<Choice>> longer;
    for (const auto& point : points) {
      for (const auto& value : axis.values) longer.emplace_back(point).push_back({axis.key, value});
    }
    points = std::move(longer);
  }
  const auto assignment = [](const Choice& choice) { return choice.setting + '=' + choice.value; };
  return each_of(points, [&](const std::vector<Choice>& point) {
    return Candidate{recipe.with(each_of(point, assignment)), point};
  });
}

}  // namespace skelkern
