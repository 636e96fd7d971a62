#include "sequence/decoders/decoder.hpp"

#include <doctest/doctest.h>

#include "sequence/verdict.hpp"

namespace skelkern::sequence {
namespace {

// Ticks are a tenth of a second apart, and both classes usually last two seconds.
const Pace two_classes{.longest = 20, .usual = {2, 2}};

struct Stretch {
  int ticks;
  std::vector<float> scores;
};

Record thresholds(const std::string& settings, const DecoderMerit& merit) {
  Record learnt;
  read_runs(Settings::parse(settings, "")).fit(two_classes, merit, learnt, {.threads = 1});
  return learnt;
}

std::vector<Bout> decoded(const DecoderMaker& make, const std::vector<Stretch>& stretches) {
  const auto decoder = make();
  std::vector<Bout> bouts;
  int tick = 0;
  for (const auto& [ticks, scores] : stretches) {
    for (int i = 0; i < ticks; ++i) decoder->add(scores, 0.1 * tick++, bouts);
  }
  decoder->finish(bouts);
  return bouts;
}

std::vector<Bout> runs_of(const std::string& settings, const std::vector<Stretch>& stretches) {
  const Record learnt = thresholds(settings, [](const DecoderMaker&) { return 0; });
  return decoded(read_runs(Settings::parse(settings, "")).load(two_classes, learnt), stretches);
}

}  // namespace

TEST_CASE("a run is a bout if it is high, heavy and long enough") {
  const std::vector<Stretch> action{{10, {0, 0}}, {15, {0.1F, 0.5F}}, {10, {0, 0}}};
  const auto bouts = runs_of("", action);
  REQUIRE(bouts.size() == 1);
  CHECK(bouts[0].label == 1);
  CHECK(bouts[0].start == doctest::Approx(1));
  CHECK(bouts[0].end == doctest::Approx(2.4));
  CHECK(bouts[0].masses[1] == doctest::Approx(0.75));
  for (const char* stricter : {"peak = 0.55", "mass = 0.5", "briefest = 0.8"})
    CHECK(runs_of(stricter, action).empty());
}

TEST_CASE("a run outlives a silence within its patience, or its lull if it does not count yet") {
  const auto twice = [](int ticks) {
    return std::vector<Stretch>{{ticks, {1, 0}}, {4, {0, 0}}, {ticks, {1, 0}}};
  };
  CHECK(runs_of("", twice(15)).size() == 2);
  CHECK(runs_of("patience = 0.6", twice(15)).size() == 1);
  CHECK(runs_of("", twice(6)).size() == 1);
  CHECK(runs_of("lull = 0", twice(6)).empty());
}

TEST_CASE("a threshold is chosen by merit, unless it is given") {
  // Only a peak between 0.22 and 0.38 finds the action and not the decoy.
  const auto merit = [](const DecoderMaker& make) {
    return decoded(make, {{40, {0.38F, 0}}, {10, {0, 0}}, {40, {0, 0.22F}}}).size() == 1 ? 1 : 0;
  };
  CHECK(thresholds("", merit).number("peak") == 0.3);
  CHECK(thresholds("peak = 0.33", merit).number("peak") == 0.33);
  CHECK(thresholds("mass = 0.1", merit).number("mass") == 0.1);
}

TEST_CASE("a verdict weighs the opinion by the bout's masses, and refuses the brief or doubtful") {
  const VerdictRules rules(Settings::parse("", ""));
  const Bout bout{.masses = {1, 1}};
  const Opinion fair{{-1, 0}, {0.4, 0.6}};
  CHECK(rules.label(bout, 2, fair, two_classes.usual) == 1);
  CHECK_FALSE(rules.label(bout, 0.9, fair, two_classes.usual));
  CHECK_FALSE(rules.label({.masses = {2, 1}}, 2, fair, two_classes.usual));
  CHECK_FALSE(rules.label(bout, 2, {{-2, -1}, {0.4, 0.6}}, two_classes.usual));
  CHECK(rules.label(bout, 2, {{-2, -1}, {0.1, 0.9}}, two_classes.usual) == 1);
  CHECK_FALSE(
      VerdictRules(Settings::parse("least-probability = 0.7", "")).label(bout, 2, fair, {}));
}

}  // namespace skelkern::sequence
