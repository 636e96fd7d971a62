#include <doctest/doctest.h>

#include <numeric>

#include "base/random.hpp"
#include "learn/calibration.hpp"
#include "learn/fusion.hpp"
#include "learn/libsvm.hpp"
#include "learn/ridge.hpp"

namespace skelkern::testing {
namespace {

constexpr std::size_t toy_rows = 70;
constexpr std::size_t toy_width = 4001;

// Two parts. Mirroring swaps neighbours in the first, and negates every third column of the second.
Columns toy_columns() {
  Columns columns{.parts = {{"a", 0, 3600}, {"b", 3600, 401}}};
  for (std::size_t i = 0; i < toy_width; ++i)
    columns.mirror.add(i < 3600 ? i ^ 1U : i, i >= 3600 && i % 3 == 0 ? -1 : 1);
  return columns;
}

// columns × rows. Row r is of class r % 3.
arma::mat toy_values() {
  Random random(4);
  arma::mat values(toy_width, toy_rows);
  for (arma::uword i = 0; i < values.n_elem; ++i) {
    values[i] = static_cast<float>(1 + random.normal() +
                                   (i % toy_width / 2 % 3 == i / toy_width % 3 ? 0.3 : 0));
  }
  return values;
}

std::vector<Gram> toy_grams(const arma::mat& values, int threads) {
  FeatureMatrix features(values.n_cols, values.n_rows);
  std::copy(values.begin(), values.end(), features.at(0));
  return gram_matrices(features, toy_columns(), {.threads = threads});
}

TrainingSet toy_set(std::size_t size) {
  TrainingSet set{.classes = 3};
  for (std::size_t row = 0; row < size; ++row) {
    set.rows.push_back(row);
    set.labels.push_back(static_cast<int>(row % 3));
    set.groups.push_back(static_cast<int>(row % 4));
  }
  return set;
}

// The unit vectors whose dot products the fused kernel stands for.
arma::mat plain_embedding(arma::mat values, const Mixture& mixture, arma::uword training) {
  const Columns columns = toy_columns();
  arma::mat image = values;
  for (arma::uword i = 0; i < toy_width; ++i)
    image.row(i) = columns.mirror.sign[i] * values.row(columns.mirror.twin[i]);
  values = (values + image) / 2 + std::sqrt(1 - mixture.mirror) * (values - image) / 2;
  values.each_col() -= arma::vec(arma::mean(values.head_cols(training), 1));
  for (std::size_t p = 0; p < 2; ++p) {
    auto part =
        values.rows(columns.parts[p].first, columns.parts[p].first + columns.parts[p].size - 1);
    part *= std::sqrt(mixture.weights[p] * training /
                      arma::accu(arma::square(part.cols(0, training - 1))));
  }
  return arma::normalise(values);
}

}  // namespace

TEST_CASE("a Gram entry depends on its two rows alone") {
  const arma::mat values = toy_values();
  const auto all = toy_grams(values, 1);
  const auto few = toy_grams(values.cols(31, 65), 3);
  for (std::size_t i = 0; i < 35; ++i) {
    CHECK(std::equal(&few[0].odd[i * 35], &few[0].odd[i * 35] + 35,
                     &all[0].odd[(31 + i) * toy_rows + 31]));
  }
}

TEST_CASE("the fused kernel is the dot product of centred, scaled and normalised features") {
  const arma::mat values = toy_values();
  const auto grams = toy_grams(values, 2);
  const Fusion fusion(grams, toy_set(40).rows);
  for (const double mirror : {0.0, 0.7, 1.0}) {
    const Mixture mixture{{1, 3}, mirror};
    const arma::mat unit = plain_embedding(values, mixture, 40);
    const arma::mat expected = unit.head_cols(40).t() * unit;
    const Metric metric = fusion.metric(mixture);
    CHECK(arma::abs(fusion.kernel(metric) - expected.head_cols(40)).max() < 1e-5);
    CHECK(arma::abs(fusion.kernel(metric, toy_set(toy_rows).rows) - expected).max() < 1e-5);
  }
}

TEST_CASE("held-out ridge scores are those of refitting without the group") {
  const TrainingSet set = toy_set(toy_rows);
  const arma::mat unit = plain_embedding(toy_values(), {{1, 1}, 0}, toy_rows);
  const arma::mat kernel = unit.t() * unit;
  const arma::uvec held = arma::regspace<arma::uvec>(1, 4, toy_rows - 1);
  const arma::uvec kept = arma::find(arma::conv_to<arma::vec>::from(set.groups) != 1);
  arma::mat targets(kept.n_elem, 3, arma::fill::value(-1));
  for (arma::uword i = 0; i < kept.n_elem; ++i) targets(i, set.labels[kept[i]]) = 1;
  const arma::mat system = kernel(kept, kept) + 1 + 0.05 * arma::eye(kept.n_elem, kept.n_elem);
  const arma::mat expected = targets.t() * arma::inv_sympd(system) * (kernel(kept, held) + 1);
  CHECK(arma::abs(held_out_ridge_scores(kernel, set, 10).cols(held) - expected).max() < 1e-9);
}

TEST_CASE("libsvm's machines put their training rows beyond the margin, under both strategies") {
  const TrainingSet set = toy_set(toy_rows);
  const arma::mat unit = plain_embedding(toy_values(), {{1, 1}, 0}, toy_rows);
  const arma::mat kernel = unit.t() * unit;
  for (const auto strategy : {Strategy::one_against_rest, Strategy::one_against_one}) {
    const arma::mat decisions =
        train_libsvm(kernel, set.labels, 3, strategy, 10, {}).decide(kernel);
    for (arma::uword row = 0; row < toy_rows; ++row) {
      const auto scores = class_scores(strategy, {decisions.colptr(row), 3}, 3);
      for (int c = 0; c < 3; ++c) CHECK((c == set.labels[row] ? scores[c] : -scores[c]) > 0.99);
    }
  }
}

TEST_CASE("calibration recovers the sharpness that the labels were drawn with") {
  Random random(1);
  std::vector<double> scores;
  std::vector<int> labels;
  for (int clip = 0; clip < 4000; ++clip) {
    scores.insert(scores.end(), {random.normal(), random.normal()});
    labels.push_back(random.uniform() < probabilities(std::span(scores).last(2), 3)[0] ? 0 : 1);
  }
  CHECK(fit_sharpness(scores, labels) == doctest::Approx(3).epsilon(0.1));
}

}  // namespace skelkern::testing
