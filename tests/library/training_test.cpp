#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "base/random.hpp"
#include "recogniser/model_record.hpp"
#include "skelkern/skelkern.hpp"
#include "support/errors.hpp"

namespace skelkern::testing {
namespace {

std::vector<Clip> small_set() {
  return synthesise_clips({.layout = "florence3d", .classes = 5, .subjects = 6, .frames = 20});
}

Split first_three_subjects(const std::vector<Clip>& clips) {
  Split split{.name = "1-3"};
  for (std::size_t i = 0; i < clips.size(); ++i)
    (clips[i].subject <= "3" ? split.train : split.test).push_back(i);
  return split;
}

std::vector<Clip> picked(const std::vector<Clip>& clips, const std::vector<std::size_t>& places) {
  std::vector<Clip> some;
  some.reserve(places.size());
  for (const auto place : places) some.push_back(clips[place]);
  return some;
}

Record model_of_split(const std::vector<Clip>& clips, const Recipe& recipe, const Split& split) {
  Record record;
  evaluate(clips, recipe, {&split, 1}, {},
           [&](const SplitResult&, const Model& model) { record = model_record(model); });
  return record;
}

std::string chosen(const Model& model, std::string_view setting) {
  for (const auto& choice : model.choices()) {
    if (choice.setting == setting) return choice.value;
  }
  return "nothing";
}

// Turns a clip about the vertical, moves it, and gives it in millimetres.
Clip seen_otherwise(Clip clip) {
  for (std::size_t i = 0; i < clip.coordinates.size(); i += 3) {
    float* p = &clip.coordinates[i];
    const std::array<float, 3> moved{-0.6F * p[0] + 0.8F * p[2] + 2, p[1] - 1,
                                     -0.8F * p[0] - 0.6F * p[2] + 5};
    std::transform(moved.begin(), moved.end(), p, [](float metres) { return 1000 * metres; });
  }
  return clip;
}

}  // namespace

TEST_CASE("train and predict give evaluate's answer") {
  const auto clips = small_set();
  const Split split = first_three_subjects(clips);
  for (const Recipe& recipe :
       {preset("default"), preset("textbook-dck").with({"classifier.strategy=one-against-one"})}) {
    const auto evaluation = evaluate(clips, recipe, {&split, 1});
    const auto predictions =
        train(picked(clips, split.train), recipe).predict(picked(clips, split.test));
    CHECK(evaluation.accuracy > 0.6);
    for (std::size_t i = 0; i < predictions.size(); ++i) {
      CHECK(predictions[i].label == evaluation.splits[0].outcomes[i].predicted);
      CHECK(predictions[i].score ==
            doctest::Approx(evaluation.splits[0].outcomes[i].score).epsilon(1e-3));
    }
  }
}

TEST_CASE(
    "a model is the same whatever the threads, the clips' order, or the test subjects' clips") {
  auto clips = small_set();
  const Split split = first_three_subjects(clips);
  const Recipe recipe = preset("default").with({"tune.classifier.c=[1, 10]"});
  auto training = picked(clips, split.train);
  const Record model = model_record(train(training, recipe, {.threads = 1}));

  std::reverse(training.begin(), training.end());
  CHECK(model_record(train(training, recipe, {.threads = 3})) == model);
  CHECK(model_of_split(clips, recipe, split) == model);
  Random random(2);
  for (const auto place : split.test) {
    for (float& value : clips[place].coordinates) value += static_cast<float>(random.normal());
    clips[place].label = place % 2 == 0 ? "other" : training.front().label;
  }
  CHECK(model_of_split(clips, recipe, split) == model);
}

TEST_CASE("with labels shuffled, accuracy falls to chance") {
  auto clips = synthesise_clips(
      {.layout = "florence3d", .classes = 5, .subjects = 6, .clips = 180, .frames = 16});
  const Split split = first_three_subjects(clips);
  CHECK(evaluate(clips, preset("default"), {&split, 1}).accuracy > 0.75);
  Random random(3);
  for (std::size_t i = clips.size(); i > 1; --i)
    std::swap(clips[i - 1].label, clips[random.below(i)].label);
  CHECK(evaluate(clips, preset("default"), {&split, 1}).accuracy <
        0.2 + 3 * 0.042);  // three standard errors
}

TEST_CASE("moving, turning and scaling a clip leave the default prediction as it was") {
  const auto clips = small_set();
  const Split split = first_three_subjects(clips);
  const Model model = train(picked(clips, split.train), preset("default"));
  for (const auto place : split.test) {
    const auto before = model.predict(clips[place]);
    const auto after = model.predict(seen_otherwise(clips[place]));
    CHECK(after.label == before.label);
    CHECK(after.score == doctest::Approx(before.score).epsilon(5e-3));
  }
}

TEST_CASE("a grid finds the value that works, and the model says so") {
  // With β = 0 the descriptor sees only time.
  const Model model =
      train(small_set(), preset("sck").with({"tune.descriptor.beta=[0, 0.75, 0.0]"}));
  CHECK(chosen(model, "descriptor.beta") == "0.75");
  CHECK(mentions(model.recipe().toml(), "beta = 0.75"));
  CHECK(chosen(model, "tuning holds out") == "one subject at a time");
}

TEST_CASE("without subjects, tuning holds out recordings") {
  auto clips = small_set();
  for (auto& clip : clips) clip.recording = std::exchange(clip.subject, "");
  CHECK(chosen(train(clips, preset("sck")), "tuning holds out") == "one recording at a time");
}

TEST_CASE("one unknown subject does not end the grouping by subject") {
  auto clips = small_set();
  clips[0].subject.clear();
  CHECK(chosen(train(clips, preset("sck")), "tuning holds out") == "one subject at a time");
}

TEST_CASE("a second person among the test clips does not reach the model") {
  auto clips = small_set();
  const Split split = first_three_subjects(clips);
  const Record before = model_of_split(clips, preset("sck"), split);
  Clip& clip = clips[split.test[0]];
  clip.people = 2;
  clip.coordinates.resize(2 * clip.coordinates.size(), 1);
  CHECK(model_of_split(clips, preset("sck"), split) == before);

  // Nor when another split trains on that clip.
  const std::vector<Split> both{{"4-6", split.test, split.train}, split};
  std::map<std::string, Record> models;
  const auto keep = [&](const SplitResult& result, const Model& model) {
    models[result.name] = model_record(model);
  };
  CHECK(evaluate(clips, preset("sck"), both, {}, keep).splits[0].name == "4-6");
  CHECK(models.at("1-3").array<int>("people", {}).values == std::vector{1});
  CHECK(models.at("4-6").array<int>("people", {}).values == std::vector{2});
}

TEST_CASE("the joints' shares sum to the margin between two classes") {
  const auto clips = small_set();
  const Model model = train(clips, preset("default"));
  const auto ranking = model.predict(clips[0]).ranking;
  const auto shares = model.explain(clips[0], ranking[0].label, ranking[1].label);
  REQUIRE(shares.size() == 16);
  const double margin =
      std::log(ranking[0].score / ranking[1].score) / model_record(model).number("sharpness");
  CHECK(std::accumulate(shares.begin(), shares.end(), 0.0) ==
        doctest::Approx(margin).epsilon(1e-4));
}

TEST_CASE("one class, no labels and a bad value are refused") {
  auto clips = small_set();
  CHECK(mentions(error_of([&] { train(picked(clips, {0, 0}), preset("sck")); }), "only one class"));
  const Recipe one_sided = preset("sck").with({"descriptor.joints=hand_left,head"});
  CHECK(
      mentions(error_of([&] { train(synthesise_clips({.classes = 2, .subjects = 2}), one_sided); }),
               "no mirror image"));
  for (auto& clip : clips) clip.label.clear();
  CHECK(mentions(error_of([&] { train(clips, preset("sck")); }), "the clip has no label"));
  CHECK_THROWS_AS(preset("sck").with({"descriptor.gamma=2"}), UsageError);
  CHECK_THROWS_AS(preset("sck").with({"tune.classifier.c=[1, -1]"}), UsageError);
  CHECK_THROWS_AS(preset("unheard-of"), UsageError);
}

TEST_CASE("every preset reads back from its own TOML") {
  for (const auto& name : preset_names())
    CHECK(Recipe::from_toml(preset(name).toml()) == preset(name));
}

}  // namespace skelkern::testing
