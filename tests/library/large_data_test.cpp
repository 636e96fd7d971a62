#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "learn/solvers/memory_plan.hpp"
#include "recogniser/model_record.hpp"
#include "skelkern/evaluation.hpp"
#include "skelkern/synth.hpp"
#include "support/errors.hpp"

namespace skelkern::testing {
namespace {

const std::vector<Clip>& noisy_clips() {
  static const auto clips = synthesise_clips(
      {.classes = 6, .paired_classes = 1, .subjects = 6, .clips = 240, .frames = 12, .noise = 3});
  return clips;
}

Recipe small_recipe(const std::vector<std::string>& changes) {
  return preset("sck").with({"descriptor.order=2"}).with(changes);
}

std::string choice_of(const std::vector<Choice>& choices, std::string_view setting) {
  const auto found = std::find_if(choices.begin(), choices.end(),
                                  [&](const Choice& choice) { return choice.setting == setting; });
  return found == choices.end() ? "" : found->value;
}

/// The two models' directions, as one long vector each, differ by this share of their length.
double relative_distance(const Model& a, const Model& b) {
  const auto directions = [](const Model& model) {
    return model_record(model)
        .array<float>("classifier/directions", {Record::any, Record::any})
        .values;
  };
  const auto x = directions(a);
  const auto y = directions(b);
  REQUIRE(x.size() == y.size());
  double apart = 0;
  double length = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    apart += std::pow(x[i] - y[i], 2);
    length += std::pow(x[i], 2);
  }
  return std::sqrt(apart / length);
}

TEST_CASE("the large solvers find libsvm's machines") {
  for (const std::string mirror : {"false", "true"}) {
    for (const std::string solver : {"descent", "pairs"}) {
      CAPTURE(mirror);
      CAPTURE(solver);
      const std::string strategy = solver == "pairs" ? "one-against-one" : "one-against-rest";
      // Tuning on rounded rows may break a tie between weights the other way.
      const Recipe recipe = small_recipe({"classifier.strategy=" + strategy,
                                          "tune.mirror=[" + mirror + "]", "tune.weights=false"});
      const Model plain = train(noisy_clips(), recipe);
      const Model large = train(noisy_clips(), recipe.with({"classifier.solver=" + solver}));
      CHECK(choice_of(plain.choices(), "solver") == "libsvm");
      CHECK(mentions(choice_of(large.choices(), "solver"), solver));
      CHECK(relative_distance(plain, large) < 0.1);
      for (std::size_t i = 0; i < noisy_clips().size(); i += 7) {
        const Clip& clip = noisy_clips()[i];
        CHECK(std::abs(plain.predict(clip).score - large.predict(clip).score) < 0.05);
      }
    }
  }
}

TEST_CASE("descent gives one model, whatever the threads and wherever its rows lie") {
  const Recipe recipe = small_recipe({"classifier.solver=descent"});
  const Model roomy = train(noisy_clips(), recipe, {.threads = 1});
  CHECK(relative_distance(roomy, train(noisy_clips(), recipe, {.threads = 3})) == 0);
  for (std::size_t memory = 54'000'000;; memory -= 500'000) {
    const Model cramped = train(noisy_clips(), recipe, {.memory = memory});
    if (choice_of(cramped.choices(), "training features") != "8-bit, on disk") continue;
    CHECK(relative_distance(roomy, cramped) == 0);
    break;
  }
}

TEST_CASE("when only the training clips fit libsvm, evaluate still gives train's model") {
  const auto& clips = noisy_clips();
  Split split;
  std::vector<Clip> training;
  for (std::size_t i = 0; i < clips.size(); ++i) {
    (clips[i].subject == "1" ? split.train : split.test).push_back(i);
    if (clips[i].subject == "1") training.push_back(clips[i]);
  }
  const Model trained = train(training, small_recipe({}));
  const auto evaluation = evaluate(clips, small_recipe({}), {&split, 1}, {.memory = 54'000'000},
                                   [&](const SplitResult&, const Model& model) {
                                     CHECK(model_record(model) == model_record(trained));
                                   });
  for (const Outcome& outcome : evaluation.splits[0].outcomes) {
    // Exact, as it is only when the test clips have passed through the classifier itself.
    CHECK(outcome.score == trained.predict(clips[outcome.clip]).score);
  }
}

TEST_CASE("the plan for a set of NTU's size follows the memory") {
  std::vector<int> labels(40091);
  for (std::size_t i = 0; i < labels.size(); ++i) labels[i] = static_cast<int>(i % 60);
  const TrainingSet set{std::vector<std::size_t>(labels.size()),
                        std::make_shared<Classes>(labels, 60)};
  const Columns columns{.parts = {{.size = 44275}}};
  const auto plan = [&](std::size_t megabytes, Strategy strategy = Strategy::one_against_rest) {
    return plan_memory(set, columns, {.strategy = strategy}, {}, {.memory = megabytes * 1'000'000});
  };
  CHECK(plan(200'000).solver == Solver::libsvm);
  CHECK(plan(16'000).solver == Solver::descent);
  CHECK(plan(16'000).place == NarrowRows::Place::memory);
  CHECK(plan(16'000, Strategy::one_against_one).solver == Solver::pairs);
  CHECK(plan(500, Strategy::one_against_one).solver == Solver::descent);
  CHECK(plan(500).place == NarrowRows::Place::disk);
  CHECK(plan(500).tuning_clips == Tuning().most_clips);
  CHECK(plan(125).tuning_clips < Tuning().most_clips);
  CHECK(mentions(error_of([&] { plan(60); }), "training on 40091 clips of 44275 dimensions needs"));
}

}  // namespace
}  // namespace skelkern::testing
