#include "tensor/power_norm.hpp"

#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <vector>

namespace skelkern::testing {

TEST_CASE("power normalisations are their formulas, and keep the sign") {
  for (const double p : {0.0, 0.01, 0.2, 0.9}) {
    const std::array<std::pair<PowerNorm, double>, 5> cases{{
        {{PowerKind::gamma, 0.5}, std::sqrt(p)},
        {{PowerKind::maxexp, 3}, 3 * p * (1 - p) * (1 - p) + 3 * p * p * (1 - p) + p * p * p},
        {{PowerKind::axmin, 3}, p < 0.3 ? 3 * p : 1},
        {{PowerKind::asinhe, 3}, std::log(3 * p + std::sqrt(1 + 9 * p * p))},
        {{PowerKind::sigme, 3}, 2 / (1 + std::exp(-3 * p)) - 1},
    }};
    for (const auto& one : cases) {
      CHECK(one.first(p) == doctest::Approx(one.second));
      CHECK(one.first(-p) == doctest::Approx(-one.second));
    }
  }
  CHECK(PowerNorm{PowerKind::maxexp, 2.5}(7) == 1);
}

TEST_CASE("an empty spectrum stays empty") {
  for (const PowerKind kind : {PowerKind::gamma, PowerKind::maxexp, PowerKind::axmin,
                               PowerKind::asinhe, PowerKind::sigme}) {
    const PowerNorm norm{kind, kind == PowerKind::gamma ? 0.4 : 6};
    std::vector<float> zeros(3);
    norm.apply_to_spectrum(zeros);
    CHECK(zeros == std::vector<float>(3));
  }
}

}  // namespace skelkern::testing
