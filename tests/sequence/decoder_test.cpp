#include <doctest/doctest.h>

#include <numeric>
#include "base/random.hpp"
#include "sequence/decoders/decoder.hpp"
#include "sequence/training/tuning.hpp"

namespace skelkern::sequence {
namespace {

// Ticks are a tenth of a second apart, and both classes usually last 12 of them.
const Pace two_classes{.action = 1.2, .longest = 5, .usual = {1.2, 1.2}};
const Lore no_lore{{0.5, 0.5}, std::vector<float>(6, std::log(0.5F))};
const Dials plain_dials{
    {"eagerness", 0}, {"cost", 0.1}, {"shortest", 0.25}, {"rarity", 0}, {"order", 0}};

using Script = std::vector<std::vector<float>>;

void rest(Script& script, int ticks) {
  script.resize(script.size() + ticks, std::vector<float>(2 * phases));
}

void act(Script& script, int label, int ticks, float score = 0.9F, int phases_shown = phases) {
  for (int at = 0; at < ticks; ++at)
    script.emplace_back(2 * phases)[label * phases + at * phases_shown / ticks] = score;
}

std::vector<Bout> decoded(Decoder& decoder, const Script& script,
                          std::vector<int>* reported = nullptr) {
  std::vector<Bout> bouts;
  for (int at = 0; at < std::ssize(script); ++at) {
    decoder.add(script[at], bouts);
    if (reported != nullptr) reported->resize(bouts.size(), at);
  }
  decoder.finish(bouts);
  return bouts;
}

std::unique_ptr<Decoder> viterbi(Mode mode, Dials dials = {}, const Lore& lore = no_lore) {
  dials.insert(plain_dials.begin(), plain_dials.end());
  return read_viterbi(Settings::parse("", ""))(mode).make(two_classes, lore, dials);
}

// Tries every bout from every tick, and every way of parting it into phases.
std::vector<Bout> plainly_decoded(const Script& script) {
  const auto gain = [&](int at, int label, int phase) {
    const float* own = &script[at][label * phases];
    return std::log(0.75 * own[phase] + 0.25 * (own[0] + own[1] + own[2]) + 0.01);
  };
  std::vector<std::pair<double, std::vector<Bout>>> best{{0, {}}};
  for (int end = 1; end <= std::ssize(script); ++end) {
    auto lead = best.back();
    lead.first += std::log(
        std::max(1.0 - std::reduce(script[end - 1].begin(), script[end - 1].end()), 0.0) + 0.01);
    for (int cuts = 0; cuts < 2 * end * end * end; ++cuts) {
      const auto [label, start, second, third] =
          std::array{cuts % 2, cuts / 2 % end, cuts / 2 / end % end, cuts / 2 / end / end};
      if (start >= second || second >= third) continue;
      double score = best[start].first - 1.2;
      for (int at = start; at < end; ++at) score += gain(at, label, (at >= second) + (at >= third));
      if (score <= lead.first) continue;
      lead = {score, best[start].second};
      lead.second.push_back({label, start, end - 1});
    }
    best.push_back(lead);
  }
  return best.back().second;
}

}  // namespace

TEST_CASE("offline, the decoder finds the path that a plain search does") {
  Random random(1);
  std::size_t bouts = 0;
  for (int trial = 0; trial < 20; ++trial) {
    Script script;
    rest(script, 18);
    for (auto& scores : script) {
      for (float& score : scores) score = static_cast<float>(0.7 * std::pow(random.uniform(), 3));
    }
    const auto expected = plainly_decoded(script);
    CHECK(decoded(*viterbi(Mode::offline), script) == expected);
    bouts += expected.size();
  }
  CHECK(bouts >= 20);
}

TEST_CASE("phases part two performances that touch, and a fragment is no bout") {
  Script script;
  rest(script, 5);
  act(script, 1, 12);
  act(script, 1, 12);
  rest(script, 9);
  act(script, 0, 2, 0.9F, 1);
  rest(script, 9);
  std::vector<int> reported;
  for (const Mode mode : {Mode::offline, Mode::live})
    CHECK(decoded(*viterbi(mode, {{"shortest", 0.5}}), script,
                  mode == Mode::live ? &reported : nullptr) ==
          std::vector<Bout>{{1, 5, 16}, {1, 17, 28}});
  CHECK(reported.at(1) == 30);
}

TEST_CASE("live, an action that goes on comes in parts; offline it is whole") {
  Script script;
  act(script, 0, 130);
  rest(script, 5);
  CHECK(decoded(*viterbi(Mode::offline), script) == std::vector<Bout>{{0, 0, 129}});
  const auto parts = decoded(*viterbi(Mode::live), script);
  REQUIRE(parts.size() == 3);
  CHECK(parts[0] == Bout{0, 0, 49});
  CHECK(parts[2] == Bout{0, 100, 129});
}

TEST_CASE("the usual order settles a doubt offline, and plays no part live") {
  Script script;
  act(script, 0, 12);
  act(script, 0, 12, 0.5F);
  for (int at = 12; at < 24; ++at) script[at][phases + (at - 12) / 4] = 0.45F;
  const Lore turns{{0.5, 0.5}, {-3, 0, 0, -3, -0.7F, -0.7F}};
  CHECK(decoded(*viterbi(Mode::offline, {{"order", 0.1}}, turns), script).at(1).label == 1);
  CHECK(decoded(*viterbi(Mode::live, {{"order", 0.1}}, turns), script).at(1).label == 0);
}

TEST_CASE("an action is announced once, as soon as its score is high enough") {
  Script script;
  for (const int pause : {5, 2, 8}) {
    rest(script, pause);
    act(script, 1, 6);
  }
  const auto announcer = read_announcer(Settings::parse("", ""))
                             .make(two_classes, no_lore, {{"level", 0.5}, {"smoothing", 0}});
  const auto bouts = decoded(*announcer, script);
  REQUIRE(bouts.size() == 2);
  CHECK(bouts[0].end == 5);
  CHECK(bouts[1].end == 27);
}

TEST_CASE("tuning prefers a plateau to a spike, and the middle where nothing helps") {
  const std::vector<Knob> knobs{{"a", {}, {0, 1, 2, 3, 4, 5, 6}}, {"b", {}, {7, 8, 9}}};
  const auto merit = [](const Dials& dials) {
    return std::array{0.0, 1.0, 0.0, 0.8, 0.8, 0.8, 0.0}[static_cast<int>(dials.at("a"))];
  };
  CHECK(climb(knobs, merit, {}) == Dials{{"a", 4}, {"b", 8}});
}

}  // namespace skelkern::sequence
