#include "skelkern/few_shot.hpp"

#include <doctest/doctest.h>

#include <map>
#include <set>

#include "support/errors.hpp"

namespace skelkern::testing {

TEST_CASE("an episode has K shots of N classes, and queries of those classes by other subjects") {
  std::vector<ClipInfo> clips;
  Split sides;
  for (int i = 0; i < 7 * 4 * 2; ++i) {
    clips.push_back({.label = std::to_string(i % 7), .subject = std::to_string(i / 14)});
    (i / 14 < 2 ? sides.train : sides.test).push_back(i);
  }
  std::set<std::vector<std::size_t>> different;
  for (const auto& episode :
       draw_episodes(clips, {&sides, 1}, {.ways = 3, .shots = 2, .queries = 3, .episodes = 20})) {
    std::map<std::string, int> tally;
    for (const auto clip : episode.train) tally[clips[clip].label] += clip < 28 ? 10 : 1000;
    for (const auto clip : episode.test) tally[clips[clip].label] += clip < 28 ? 1000 : 1;
    CHECK(tally.size() == 3);
    for (const auto& one : tally) CHECK(one.second == 23);
    different.insert(episode.train);
  }
  CHECK(different.size() == 20);
  CHECK(mentions(error_of([&] { draw_episodes(clips, {&sides, 1}, {.shots = 5}); }), "‹shots›"));
}

TEST_CASE("the interval is 1.96 standard errors") {
  const Estimate estimate = estimate_mean(std::vector{0.2, 0.4, 0.6, 0.8});
  CHECK(estimate.mean == doctest::Approx(0.5));
  CHECK(estimate.margin == doctest::Approx(0.253035));
}

}  // namespace skelkern::testing
