#include "learn/metrics/matching.hpp"

#include <doctest/doctest.h>

namespace skelkern::testing {

TEST_CASE("a span is hit once, by the closest event") {
  const std::vector<Interval> truth{{0, 0, 10}, {1, 20, 30}};
  const std::vector<Interval> found{{0, 0, 4}, {0, 4, 10}, {1, 27, 30}, {1, 28, 30}};
  CHECK(match_intervals(found, truth, 0.3) == std::vector{-1, 0, 1, -1});
  CHECK(match_intervals(found, truth, 0.7) == std::vector{-1, -1, -1, -1});
}

}  // namespace skelkern::testing
