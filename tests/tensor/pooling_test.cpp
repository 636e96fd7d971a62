#include <doctest/doctest.h>

#include <cmath>
#include <numeric>
#include <string>

#include "base/random.hpp"
#include "tensor/large_square.hpp"
#include "tensor/packing.hpp"
#include "tensor/plain.hpp"
#include "tensor/profile.hpp"
#include "tensor/simd/kernels.hpp"

namespace skelkern::testing {
namespace {

using Values = std::vector<float>;

const PivotMap space{5, 0.6, -1, 1};
const PivotMap clock_map{6, 0.5, 0, 1};
const std::vector<Channel> sck_channels{{space, 0.7}, {space, 0.7}, {space, 0.7}, {clock_map, 0.7}};
// Either side of each chunk size, and more than a vector's worth.
const std::vector<int> lengths{1,  2,  3,  5,  8,  13, 17, 21, 22, 30,
                               31, 32, 33, 40, 55, 64, 80, 81, 82, 170};

// count × (x, y, z, time): a smooth wander with a little noise.
Values wander(int count, std::uint64_t seed) {
  Random random(seed);
  Values samples(4 * static_cast<std::size_t>(count));
  for (int axis = 0; axis < 3; ++axis) {
    const double pace = random.uniform(2, 9);
    const double phase = random.uniform(0, 6);
    for (int t = 0; t < count; ++t) {
      samples[4 * t + axis] = static_cast<float>(0.8 * std::sin(phase + pace * time_of(t, count)) +
                                                 0.03 * random.normal());
      samples[4 * t + 3] = static_cast<float>(time_of(t, count));
    }
  }
  return samples;
}

double inner(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}
double inner(const Values& a, const Values& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Values pooled(const SymmetricPooling& pooling, const Values& samples) {
  Values sum(packed_size(pooling.order, pooling.side()));
  pool(pooling, {{samples.data(), static_cast<int>(samples.size() / pooling.channels.size()), 1,
                  sum.data()}});
  return sum;
}

void run(const Kernels& kernels, const SymmetricPooling& pooling,
         std::span<const SymmetricJob> jobs) {
  kernels.pool_symmetric(pooling, jobs);
}
void run(const Kernels& kernels, const DisplacementPooling& pooling,
         std::span<const DisplacementJob> jobs) {
  kernels.pool_displacements(pooling, jobs);
}

// On every instruction set: the batch matches the definition, and each job alone matches the batch.
template <class Pooling, class Job>
void check_batch(const Pooling& pooling, std::vector<Job> jobs, double tolerance) {
  std::vector<Vector> expected;
  expected.reserve(jobs.size());
  for (const auto& job : jobs) expected.push_back(plain_pool(pooling, job));
  for (const auto& kernels : usable_kernels()) {
    std::vector<Values> sums(jobs.size());
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      sums[i].resize(expected[i].size());
      jobs[i].sum = sums[i].data();
    }
    run(kernels, pooling, jobs);
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      INFO(std::string(kernels.name), ", ", jobs[i].count, " samples");
      CHECK(relative_gap(sums[i], expected[i]) < tolerance);
      Values alone(sums[i].size());
      jobs[i].sum = alone.data();
      run(kernels, pooling, {&jobs[i], 1});
      CHECK(alone == sums[i]);
    }
  }
}

std::vector<Values> wanders() {
  std::vector<Values> tracks;
  tracks.reserve(lengths.size());
  for (const int count : lengths) tracks.push_back(wander(count, count));
  tracks[9][4 * 7 + 1] = NAN;
  tracks.back()[4 * 100 + 2] = NAN;
  return tracks;
}

void check_symmetric(const SymmetricPooling& pooling, double tolerance) {
  const auto tracks = wanders();
  std::vector<SymmetricJob> jobs;
  for (std::size_t i = 0; i < tracks.size(); ++i) jobs.push_back({tracks[i].data(), lengths[i]});
  check_batch(pooling, jobs, tolerance);
}

void check_displacements(const DisplacementPooling& pooling, double tolerance) {
  const auto tracks = wanders();
  std::vector<DisplacementJob> jobs;
  for (std::size_t i = 0; i + 2 < tracks.size(); ++i) {
    jobs.push_back({tracks[i].data(), tracks.back().data(), 4, lengths[i], i % 3 == 2});
  }
  check_batch(pooling, jobs, tolerance);
}

}  // namespace

TEST_CASE("pivot maps approximate the Gaussian kernel") {
  const auto worst_error = [](const PivotMap& map, double reach) {
    double worst = 0;
    for (int i = -20; i <= 20; ++i) {
      for (int j = -20; j <= 20; ++j) {
        const double u = reach * i / 20;
        const double v = reach * j / 20;
        const double kernel = std::exp(-std::pow((u - v) / map.sigma, 2) / 2);
        worst = std::max(worst, std::abs(inner(code_of(map, u), code_of(map, v)) - kernel));
      }
    }
    return worst;
  };
  CHECK(worst_error(space, 1) < 0.09);
  CHECK(worst_error({6, 0.6, -1, 1}, 0.4) < 0.008);  // when the pivots reach past the data
}

TEST_CASE("a pivot map matches its definition, for narrow pivots and beyond the range too") {
  for (const PivotMap& map :
       {space, clock_map, {2, 0.001, -1, 1}, {32, 0.02, -1, 1}, {1, 1, 0, 1}}) {
    for (int i = -300; i <= 300; i += 7) {
      Vector code(map.size());
      map.encode(i / 100.0, code);
      CHECK(inner(code, code) == doctest::Approx(1).epsilon(1e-12));
      CHECK(inner(code, code_of(map, i / 100.0)) == doctest::Approx(1).epsilon(1e-12));
    }
  }
}

TEST_CASE("before EPN, SCK's dot product is the brute-force sum over pairs of frames") {
  const Values a = wander(9, 1);
  const Values b = wander(100, 2);
  for (const int order : {2, 3}) {
    double sum = 0;
    for (std::size_t s = 0; s < a.size(); s += 4) {
      for (std::size_t t = 0; t < b.size(); t += 4) {
        sum += std::pow(inner(code_of(sck_channels, &a[s]), code_of(sck_channels, &b[t])), order);
      }
    }
    const SymmetricPooling pooling{sck_channels, order};
    CHECK(inner(pooled(pooling, a), pooled(pooling, b)) ==
          doctest::Approx(sum / 900).epsilon(1e-5));
  }
}

TEST_CASE("before EPN, DCK's dot product is the brute-force sum over pairs of frame pairs") {
  struct Term {
    Vector move, early, late;
    double weight;
  };
  const DisplacementPooling pooling{3, space, clock_map, 0.3};
  std::array<std::vector<Term>, 2> terms;
  std::array<double, 2> totals{};
  std::array<Values, 2> tensors{Values(540), Values(540)};
  for (const int side : {0, 1}) {
    const int count = 6 + 3 * side;
    const Values a = wander(count, side);
    const Values b = wander(count, side + 2);
    pool(pooling, {{a.data(), b.data(), 4, count, false, 1, tensors[side].data()}});
    for (std::size_t s = 0; s < a.size(); s += 4) {
      for (std::size_t t = s; t < b.size(); t += 4) {
        const Values move{a[s] - b[t], a[s + 1] - b[t + 1], a[s + 2] - b[t + 2]};
        const double weight = std::exp(-std::pow((b[t + 3] - a[s + 3]) / 0.3, 2) / 2);
        terms[side].push_back({code_of({{space}, {space}, {space}}, move.data()),
                               code_of(clock_map, a[s + 3]), code_of(clock_map, b[t + 3]), weight});
        totals[side] += weight;
      }
    }
  }
  double sum = 0;
  for (const auto& x : terms[0]) {
    for (const auto& y : terms[1])
      sum += x.weight * y.weight * inner(x.move, y.move) * inner(x.early, y.early) *
             inner(x.late, y.late);
  }
  CHECK(inner(tensors[0], tensors[1]) ==
        doctest::Approx(sum / totals[0] / totals[1]).epsilon(1e-5));
}

TEST_CASE("symmetric pooling matches the definition of HOSVD and EPN") {
  SUBCASE("with a floor") {
    check_symmetric({sck_channels, 3, {.gamma = 0.36, .floor = 1e-4}}, 2e-3);
  }
  // Without a floor, the nearly empty part of the core is rounding noise in any precision.
  SUBCASE("without") { check_symmetric({sck_channels, 3, {.gamma = 0.36}}, 4e-2); }
  SUBCASE("at order 2") {
    check_symmetric({sck_channels, 2, {.gamma = 0.5, .entry_gamma = 0.9}}, 1e-4);
  }
  SUBCASE("at order 2, where a floor allows single precision") {
    check_symmetric({sck_channels, 2, {.gamma = 0.36, .floor = 1e-3}}, 1e-4);
  }
  SUBCASE("at order 2, where raw values dwarf the floor") {
    check_symmetric(
        {{{{}, 1e3}, {{}, 1e3}, {space}, {clock_map}}, 2, {.gamma = 0.25, .floor = 1e-3}}, 1e-4);
  }
  SUBCASE("with raw and narrow channels") {
    check_symmetric(
        {{{{}, 2}, {{9, 0.1, -1, 1}}, {space}, {{1, 1, 0, 1}}}, 3, {.gamma = 0.7, .floor = 1e-3}},
        2e-3);
  }
}

TEST_CASE("trusted samples weigh more, beside jobs whose samples weigh alike") {
  const auto tracks = wanders();
  Values trust(lengths.back());
  for (std::size_t t = 0; t < trust.size(); ++t) trust[t] = 0.05F + static_cast<float>(t * 7 % 5);
  std::vector<SymmetricJob> jobs;
  for (std::size_t i = 0; i < tracks.size(); ++i)
    jobs.push_back({.samples = tracks[i].data(),
                    .count = lengths[i],
                    .trust = i % 3 == 1 ? nullptr : trust.data()});
  for (const int order : {2, 3})
    check_batch(SymmetricPooling{sck_channels, order, {.gamma = 0.5, .floor = 1e-3}}, jobs, 2e-3);
}

TEST_CASE("a profile is the mean of each series' code times the time's") {
  for (const int frames : {1, 30, 170}) {
    for (const Channel& coding : {Channel{space, 0.7}, Channel{{20, 0.1, -0.5, 0.5}}}) {
      constexpr int series = 20;  // more than a vector's worth
      Values values = wander(frames * series / 4, 3);
      values[1] = NAN;
      Values trust(values.size());
      for (std::size_t i = 0; i < trust.size(); ++i) trust[i] = 0.5F + static_cast<float>(i % 3);
      const std::ptrdiff_t size = std::ptrdiff_t{coding.map.size()} * clock_map.size();
      Vector expected(series * size);
      for (int i = 0; i < series * frames; ++i) {
        if (std::isnan(values[i])) continue;
        auto entry = expected.begin() + i % series * size;
        for (const double value : code_of(coding.map, values[i])) {
          for (const double time : code_of(clock_map, time_of(i / series, frames)))
            *entry++ += trust[i] * coding.weight * value * time / frames;
        }
      }
      for (const auto& kernels : usable_kernels()) {
        Values profiles(expected.size());
        kernels.pool_profiles({coding, clock_map},
                              {values.data(), trust.data(), frames, series, 1, profiles.data()});
        CHECK(relative_gap(profiles, expected) < 1e-5);
      }
    }
  }
}

TEST_CASE("displacement pooling matches the definition of HOSVD and EPN") {
  SUBCASE("with wide pivots") {
    check_displacements({3, space, clock_map, 0.3, {.gamma = 0.85}}, 1e-4);
  }
  SUBCASE("in 2-D with narrow pivots") {
    check_displacements({2, {11, 0.2, -1, 1}, clock_map, 0.3, {.gamma = 0.6, .floor = 1e-4}}, 1e-3);
  }
}

TEST_CASE("a custom normalisation takes the place of the power") {
  const Values samples = wander(20, 3);
  const auto root = [](std::span<float> core) {
    for (float& entry : core) entry = std::copysign(std::sqrt(std::abs(entry)), entry);
  };
  const Values expected = pooled({sck_channels, 3, {.gamma = 0.5}}, samples);
  CHECK(relative_gap(pooled({sck_channels, 3, {.custom = root}}, samples),
                     {expected.begin(), expected.end()}) < 1e-5);
}

TEST_CASE("a point that never moves pools to its own cube, rescaled") {
  Values still;
  for (int t = 0; t < 12; ++t) still.insert(still.end(), {0.3F, -0.2F, 0.9F});
  const std::vector<Channel> channels(3, {space});
  const Values raw = pooled({channels, 3}, still);
  Vector expected(raw.begin(), raw.end());
  for (double& entry : expected) entry *= std::pow(inner(raw, raw), (0.5 - 1) / 2);
  CHECK(relative_gap(pooled({channels, 3, {.gamma = 0.5, .floor = 1e-4}}, still), expected) < 1e-3);
}

TEST_CASE("samples that are all missing pool to zero") {
  for (const int order : {2, 3}) {
    const Values sum = pooled({sck_channels, order, {.gamma = 0.36}}, Values(40, NAN));
    CHECK(inner(sum, sum) == 0);
  }
}

TEST_CASE("a large square is the matrix power, with fewer samples than its side or more") {
  const PivotMap fine{30, 0.1, -1, 1};
  for (const auto& channels : {sck_channels, {{fine}, {fine}, {fine}, {clock_map}}}) {
    const SymmetricPooling pooling{channels, 2, {.gamma = 0.5}};
    const auto tracks = wanders();
    std::vector<Values> sums(tracks.size(), Values(packed_size(2, pooling.side())));
    std::vector<LargeSquareJob> jobs(tracks.size());
    for (std::size_t i = 0; i < tracks.size(); ++i) {
      for (std::size_t t = 0; t < tracks[i].size(); t += 4) {
        if (std::isnan(tracks[i][t + 1] + tracks[i][t + 2])) continue;
        for (const double entry : code_of(channels, &tracks[i][t]))
          jobs[i].samples.push_back(entry);
      }
      jobs[i].sum = sums[i].data();
    }
    pool_large_squares(pooling.side(), pooling.normalisation, jobs);
    for (std::size_t i = 0; i < tracks.size(); ++i) {
      INFO("side ", pooling.side(), ", ", lengths[i], " samples");
      CHECK(relative_gap(sums[i], plain_pool(pooling, {tracks[i].data(), lengths[i]})) < 1e-5);
      Values alone(sums[i].size());
      jobs[i].sum = alone.data();
      pool_large_squares(pooling.side(), pooling.normalisation, {&jobs[i], 1});
      CHECK(alone == sums[i]);
    }
  }
}

TEST_CASE("on every instruction set, eigenpairs rebuild matrices of mixed sides") {
  Random random(4);
  std::vector<Vector> matrices;
  for (std::size_t side = 1; side < 20; ++side) {
    Vector& matrix = matrices.emplace_back(side * side);
    for (std::size_t rank = 0; rank < 1 + side / 2; ++rank) {
      Vector v(side);
      for (double& entry : v) entry = random.normal();
      for (std::size_t at = 0; at < matrix.size(); ++at) matrix[at] += v[at / side] * v[at % side];
    }
  }
  for (const auto& kernels : usable_kernels()) {
    std::vector<Values> found(matrices.size(), Values(400));
    std::vector<EigenJob> jobs;
    for (int i = 0; i < std::ssize(matrices); ++i)
      jobs.push_back({matrices[i].data(), i + 1, found[i].data(), &found[i][i + 1]});
    kernels.diagonalise(jobs);
    for (const auto& [matrix, side, values, vectors] : jobs) {
      Values rebuilt(matrices[side - 1].size());
      for (int k = 0; k < side; ++k) {
        for (int at = 0; at < side * side; ++at)
          rebuilt[at] += values[k] * vectors[k * side + at / side] * vectors[k * side + at % side];
      }
      CHECK(relative_gap(rebuilt, matrices[side - 1]) < 1e-5);
    }
  }
}

TEST_CASE("dot products of 16-bit rows are exact") {
  Random random(7);
  constexpr int count = 11;
  constexpr std::size_t width = 96;
  std::vector<std::int16_t> codes(count * width);
  for (auto& code : codes) code = static_cast<std::int16_t>(2500 * random.normal());
  std::fill_n(codes.begin(), width, 0);
  codes[5] = -32000;
  const Values units{1, 2, 4, 1, 2, 4, 1, 2, 4, 1, 2};
  const ShortRows rows{codes.data(), units.data(), count, width, width};
  const ShortRows last{rows.row(8), &units[8], 3, width, width};
  for (const auto& kernels : usable_kernels()) {
    Vector square(std::size_t{count} * count);
    Vector strip(3UL * count);
    kernels.add_short_dots(rows, rows, square.data(), count);
    kernels.add_short_dots(last, rows, strip.data(), count);
    for (int i = 0; i < count; ++i) {
      for (int j = i; j < count; ++j) {
        const auto dot = std::inner_product(rows.row(i), rows.row(i) + width, rows.row(j), 0L);
        const double expected = units[i] * units[j] * static_cast<double>(dot);
        CHECK(square[i * count + j] == expected);
        CHECK((j < 8 || strip[(j - 8) * count + i] == expected));
      }
    }
  }
}

TEST_CASE("packed indices count the entries in order") {
  std::size_t next = 0;
  for (int i = 0; i < 5; ++i) {
    for (int j = i; j < 5; ++j) {
      for (int k = j; k < 5; ++k) CHECK(packed_index(5, k, i, j) == next++);
    }
  }
  CHECK(next == packed_size(3, 5));
}

}  // namespace skelkern::testing
