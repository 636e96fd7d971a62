#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "skelkern/tensor.hpp"

namespace skelkern {
namespace {

DenseTensor mean_power_of(const std::vector<float>& set, std::size_t side, int order) {
  DenseTensor mean{std::vector(order, side),
                   std::vector<double>(std::lround(std::pow(side, order)))};
  for (std::size_t first = 0; first < set.size(); first += side) {
    for (std::size_t entry = 0; entry < mean.values.size(); ++entry) {
      double product = static_cast<double>(side) / static_cast<double>(set.size());
      for (std::size_t mode = 0, rest = entry; mode < mean.shape.size(); ++mode, rest /= side)
        product *= set[first + rest % side];
      mean.values[entry] += product;
    }
  }
  return mean;
}

TEST_CASE("pooled sets are their mean powers, evened out by the plain HOSVD") {
  Random random(1);
  for (const auto& [order, side] : {std::pair(2, 5), std::pair(2, 70), std::pair(3, 6)}) {
    std::vector<std::vector<float>> sets;
    for (const int count : {2, 30, 200}) {
      for (float& value : sets.emplace_back(count * side))
        value = static_cast<float>(random.normal());
    }
    for (const PowerNorm power :
         {PowerNorm{PowerKind::gamma, 0.5}, PowerNorm{PowerKind::maxexp, 9}}) {
      const auto pooled =
          unpacked_tensors(pool_sets(sets, side, {.order = order, .spectrum = power}), order, side);
      std::vector<double> expected;
      for (const auto& set : sets)
        std::ranges::copy(spectrum_normalised(mean_power_of(set, side, order), power).values,
                          std::back_inserter(expected));
      CHECK(std::ranges::equal(pooled, expected,
                               [](double a, double b) { return std::abs(a - b) < 5e-3; }));
    }
  }
}

}  // namespace
}  // namespace skelkern
