#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "tensor/checks.hpp"
#include "tensor/first_order.hpp"
#include "tensor/large_square.hpp"
#include "tensor/packing.hpp"

namespace skelkern {
namespace {

constexpr int widest_square_in_lanes = 64;
constexpr std::size_t sets_at_once = 16;  // fills the widest vectors

void check_set(std::span<const float> set, std::size_t index, int side, FirstOrder first_order) {
  constexpr float largest = 1e6F;  // cubes are summed and squared in single precision
  const auto name = fmt::format("set {}", index);
  bool seen = false;
  for (std::size_t row = whole_count(set.size(), side, name); row-- > 0;) {
    const auto vector = set.subspan(row * side, side);
    seen = seen || std::ranges::none_of(vector, [](float value) { return std::isnan(value); });
  }
  if (!seen) fail("{}: it has no vector without NaN", name);
  if (std::ranges::any_of(set, [](float value) { return std::abs(value) > largest; }))
    fail("{}: a value is infinite or beyond ±{}; scale the features down", name, largest);
  if (first_order == FirstOrder::exapro &&
      std::ranges::any_of(set, [](float value) { return value < 0 || value > 1; }))
    fail("{}: exapro takes values as chances, from 0 to 1", name);
}

// The lanes know a cube's core only by its distinct entries, which do not give its shares.
bool evens_out_afterwards(const SetPooling& pooling) {
  return pooling.order == 3 && pooling.spectrum.kind != PowerKind::gamma;
}

Normalisation normalisation_for(const SetPooling& pooling) {
  const PowerNorm power = pooling.spectrum;
  if (power.kind == PowerKind::gamma) return {.gamma = power.parameter};
  if (evens_out_afterwards(pooling)) return {};
  return {.custom = [power](std::span<float> values) { power.apply_to_spectrum(values); }};
}

void even_out_cube(std::span<float> packed, int side, const PowerNorm& power) {
  auto full = unpacked_tensors(packed, 3, side);
  const DenseTensor cube{std::vector<std::size_t>(3, side), {full.begin(), full.end()}};
  std::ranges::copy(spectrum_normalised(cube, power).values, full.begin());
  std::ranges::copy(packed_tensors(full, 3, side), packed.begin());
}

void pool_wide_squares(const SymmetricPooling& pooling, std::span<const SymmetricJob> jobs) {
  const int side = pooling.side();
  for (const SymmetricJob& job : jobs) {
    LargeSquareJob wide{.sum = job.sum};
    for (std::size_t row = 0; row < static_cast<std::size_t>(job.count); ++row) {
      const std::span vector(job.samples + row * side, side);
      if (std::ranges::none_of(vector, [](float value) { return std::isnan(value); }))
        wide.samples.insert(wide.samples.end(), vector.begin(), vector.end());
    }
    pool_large_squares(side, pooling.normalisation, {&wide, 1});
  }
}

}  // namespace

std::vector<float> pool_sets(std::span<const std::vector<float>> sets, int side,
                             const SetPooling& pooling, const RunOptions& run) {
  check_side(pooling.order, side);
  pooling.spectrum.check();
  pooling.entries.check();
  if (pooling.order > 1 && pooling.first_order != FirstOrder::average)
    fail<UsageError>("max and exapro pool at order 1 only");
  for (std::size_t i = 0; i < sets.size(); ++i) check_set(sets[i], i, side, pooling.first_order);

  const std::size_t size = packed_size(pooling.order, side);
  require_memory((sets.size() + sets_at_once) * size * sizeof(float),
                 fmt::format("{} tensors of {} values", sets.size(), size), run);
  const SymmetricPooling inner{std::vector<Channel>(side), pooling.order,
                               normalisation_for(pooling)};
  const bool wide = pooling.order == 2 && side > widest_square_in_lanes;
  const std::size_t batch = wide ? 1 : sets_at_once;
  const auto weights = packing_weights(pooling.order, side);
  std::vector<float> pooled(sets.size() * size);
  parallel_for((sets.size() + batch - 1) / batch, run, "pooling", [&](std::size_t index) {
    std::vector<SymmetricJob> jobs;
    for (std::size_t i = index * batch; i < sets.size() && jobs.size() < batch; ++i)
      jobs.push_back(
          {sets[i].data(), static_cast<int>(sets[i].size() / side), 1, &pooled[i * size]});
    if (pooling.order == 1) {
      pool_first_order(inner, pooling.first_order, jobs);
    } else {
      wide ? pool_wide_squares(inner, jobs) : pool(inner, jobs);
    }
    for (const SymmetricJob& job : jobs) {
      if (evens_out_afterwards(pooling)) even_out_cube({job.sum, size}, side, pooling.spectrum);
      if (pooling.entries.kind == PowerKind::gamma && pooling.entries.parameter == 1) continue;
      for (std::size_t i = 0; i < size; ++i)
        job.sum[i] = weights[i] * static_cast<float>(pooling.entries(job.sum[i] / weights[i]));
    }
  });
  return pooled;
}

}  // namespace skelkern
