#include "base/quantile.hpp"

#include <doctest/doctest.h>

#include "base/random.hpp"

namespace skelkern::testing {

TEST_CASE("the nth smallest is the one that sorting puts there") {
  Random random(1);
  for (const double spread : {0.3, 3.0, 1000.0}) {  // from nearly all equal to all different
    for (const std::size_t size : {1, 2, 3, 8, 39, 300}) {
      std::vector<double> values(size);
      for (double& value : values) value = std::round(spread * random.normal());
      auto sorted = values;
      std::ranges::sort(sorted);
      for (std::size_t rank = 0; rank < size; ++rank) {
        auto own = values;
        CHECK(nth_smallest<double>(own, rank) == sorted[rank]);
      }
    }
  }
}

}  // namespace skelkern::testing
