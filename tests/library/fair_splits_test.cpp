#include <doctest/doctest.h>

#include "skeleton/clip_span.hpp"
#include "skelkern/skelkern.hpp"
#include "support/errors.hpp"

namespace skelkern::testing {
namespace {

std::vector<Clip> three_actions(std::uint64_t seed = 1) {
  SynthOptions options{.classes = 3, .subjects = 4, .frames = 16};
  options.seed = seed;
  options.noise = 5;
  return synthesise_clips(options);
}

Split testing_where(const std::vector<Clip>& clips, std::string ClipInfo::*field,
                    const std::string& value) {
  Split split{.name = value};
  for (std::size_t i = 0; i < clips.size(); ++i)
    (clips[i].*field == value ? split.test : split.train).push_back(i);
  return split;
}

}  // namespace

TEST_CASE("a caller's split that tests no class that it trains on gives no figure") {
  const auto clips = three_actions();
  const std::vector splits{testing_where(clips, &ClipInfo::label, clips[0].label),
                           testing_where(clips, &ClipInfo::subject, "2")};
  const Evaluation evaluation = evaluate(clips, preset("sck"), splits);
  REQUIRE(evaluation.splits.size() == 1);
  CHECK(evaluation.splits[0].name == "2");
  CHECK(mentions(error_of([&] { evaluate(clips, preset("sck"), std::span(splits).first(1)); }),
                 "no accuracy can be measured"));
}

TEST_CASE("a caller's split does not test a copy of a training clip") {
  auto clips = three_actions();
  Clip copy = clips[0];
  copy.name = copy.recording = "copy";
  copy.subject = "2";
  clips.push_back(copy);
  const Split split = testing_where(clips, &ClipInfo::subject, "2");
  const auto outcomes = evaluate(clips, preset("sck"), {&split, 1}).splits[0].outcomes;
  CHECK(outcomes.size() == split.test.size() - 1);
  CHECK(outcomes.back().clip != clips.size() - 1);
}

TEST_CASE("in adapting, a second person counts only for the fits that train on them") {
  const auto source = three_actions(2);
  auto target = three_actions();
  const Split episode = testing_where(target, &ClipInfo::subject, "2");
  const auto adapt = [&](const Recipe& recipe, const Split& split) {
    const Adaptation both{ClipSpan(source), ClipSpan(target)};
    return error_of([&] { both.compare(recipe, {&split, 1}); });
  };
  // This recipe can describe nothing unless it is made for two people.
  const Recipe partners = Recipe::from_toml("[[descriptor]]\nkind = 'sck'\nstreams = 'partner'");
  for (const std::size_t clip : {episode.train[0], episode.test[0]}) {
    target[clip].people = 2;
    target[clip].coordinates.resize(2 * target[clip].coordinates.size(), 1);
  }
  // The source alone has no second person, whatever the target has.
  CHECK(mentions(adapt(partners, episode), "none of the recipe's descriptors applies"));
  CHECK(adapt(preset("sck"), episode) == "no error");
}

}  // namespace skelkern::testing
