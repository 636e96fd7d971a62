#include <doctest/doctest.h>

#include "base/random.hpp"
#include "learn/kernels/landmarks.hpp"
#include "learn/kernels/principal_axes.hpp"
#include "learn/row_learner.hpp"

namespace skelkern::testing {
namespace {

arma::fmat normal_columns(arma::uword width, arma::uword count) {
  Random random(1);
  return arma::fmat(width, count).imbue([&] { return static_cast<float>(random.normal()); });
}

// Three classes that differ in the first three of twenty numbers, in four folds.
LabelledRows three_classes(std::size_t count) {
  arma::fmat rows = normal_columns(20, count);
  LabelledRows data{.lit = {{count, 1}}, .outputs = 2};
  for (std::size_t i = 0; i < count; ++i) {
    rows(i % 3, i) += 3;
    data.lit.values.push_back(static_cast<int>(i % 3) - 1);
    data.folds.push_back(static_cast<int>(i % 4));
  }
  data.rows = as_array(rows);
  return data;
}

}  // namespace

TEST_CASE("ridge on landmarks scores as a plain solve does, whole and with each fold left out") {
  const LabelledRows data = three_classes(400);
  const RowLearner learner =
      read_row_learner(Settings::parse("ridge = 0.5\nmost-landmarks = 100", ""));
  const RowFit fit = learner.fit(data, {.threads = 2});
  const Landmarks landmarks(fit.learnt, 20);
  const auto features =
      arma::conv_to<arma::mat>::from(landmarks.features(as_columns(data.rows.values, 20)));
  for (int fold = 0; fold <= 4; ++fold) {  // the last leaves nothing out
    arma::mat left = 0.5 * landmarks.penalty();
    arma::mat right(landmarks.size(), 2);
    for (arma::uword i = 0; i < features.n_cols; ++i) {
      if (data.folds[i] == fold) continue;
      left += features.col(i) * features.col(i).t();
      if (data.lit.values[i] >= 0) right.col(data.lit.values[i]) += features.col(i);
    }
    const arma::mat expected = arma::solve(left, right).t() * features;
    const auto scores =
        (fold < 4 ? fit.without[fold] : learner.load(fit.learnt, 20, 2))(data.rows.values);
    REQUIRE(scores.size() == expected.size());
    for (std::size_t at = 0; at < scores.size(); ++at)
      CHECK(std::abs(scores[at] - expected[at]) < 0.002);
  }
}

TEST_CASE("the learnt metric weighs the numbers that tell the classes apart") {
  const RowFit fit = read_row_learner(Settings::parse("", "")).fit(three_classes(3000), {});
  const arma::frowvec weights = arma::sum(arma::square(Landmarks(fit.learnt, 20).metric()));
  CHECK(weights.head(3).min() > 3 * weights.tail(17).max());
}

TEST_CASE("kernels and their gradients are those of the formula") {
  const arma::fmat rows = normal_columns(3, 12);
  const Landmarks landmarks(rows.head_cols(10), arma::eye<arma::fmat>(3, 3));
  const double scale = landmarks.metric()(0, 0);
  const auto kernel = [&](const arma::fvec& row) {
    return std::pow(1 + scale * arma::norm(row - rows.col(4)) / 4, -4);
  };
  const arma::fmat features = landmarks.features(rows.tail_cols(2));
  CHECK(features(4, 0) - features(4, 1) ==
        doctest::Approx(kernel(rows.col(10)) - kernel(rows.col(11))).epsilon(1e-4));
  arma::fvec weights(landmarks.size());
  weights[4] = 1;
  const arma::fvec step{0.01F, 0, 0};
  CHECK(
      landmarks.gradients(rows.col(11), weights)(0, 0) ==
      doctest::Approx((kernel(rows.col(11) + step) - kernel(rows.col(11) - step)) / (0.02 * scale))
          .epsilon(1e-3));
}

TEST_CASE("principal axes are the leading eigenvectors") {
  arma::fmat samples = normal_columns(30, 500);
  samples.row(7) *= 9;
  samples.row(2) *= 5;
  arma::fvec values;
  arma::fmat vectors;
  REQUIRE(arma::eig_sym(values, vectors, arma::fmat(samples * samples.t() / 500)));
  const auto [axes, variances] = principal_axes(samples, 2);
  for (arma::uword i = 0; i < 2; ++i) {
    CHECK(variances[i] == doctest::Approx(values[29 - i]).epsilon(1e-3));
    CHECK(std::abs(arma::dot(axes.col(i), vectors.col(29 - i))) ==
          doctest::Approx(1).epsilon(1e-3));
  }
}

}  // namespace skelkern::testing
