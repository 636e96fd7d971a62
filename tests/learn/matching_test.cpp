#include "learn/metrics/matching.hpp"

#include <doctest/doctest.h>

namespace skelkern::testing {

TEST_CASE("a span is hit once, by the closest event") {
  const std::vector<Interval> truth{{0, 0, 10}, {1, 20, 30}};
  const std::vector<Interval> found{{0, 0, 4}, {0, 4, 10}, {1, 27, 30}, {1, 28, 30}};
  CHECK(match_intervals(found, truth, 0.3) == std::vector{-1, 0, 1, -1});
  CHECK(match_intervals(found, truth, 0.7) == std::vector{-1, -1, -1, -1});
}

TEST_CASE("an announcement hits if it is the first of its class within a span") {
  const std::vector<Interval> truth{{0, 10, 20}, {1, 30, 40}};
  const std::vector<Interval> found{{0, 0, 10}, {1, 0, 12}, {0, 0, 13}, {0, 0, 15}, {1, 0, 41}};
  CHECK(match_announcements(found, truth) == std::vector{-1, -1, 0, -1, -1});
}

TEST_CASE("what intervals cover twice counts once, and a class with no truth not at all") {
  std::vector<Coverage> by_label(2);
  add_coverage(std::vector<Interval>{{0, 0, 6}, {0, 4, 8}, {1, 0, 9}},
               std::vector<Interval>{{0, 5, 17}}, by_label);
  CHECK(by_label[0].found == 8);
  CHECK(by_label[0].both == 3);
  CHECK(mean_f1(by_label) == doctest::Approx(0.3));
}

}  // namespace skelkern::testing
