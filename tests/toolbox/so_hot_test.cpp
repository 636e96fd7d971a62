#include <doctest/doctest.h>

#include "base/places.hpp"
#include "base/random.hpp"
#include "toolbox/adaptation/so_hot_loss.hpp"

namespace skelkern::testing {
namespace {

arma::mat scattered_points(int rows, int columns, int seed) {
  Random random(seed);
  arma::mat points(rows, columns);
  for (double& entry : points) entry = random.normal() / 2;
  return points;
}

// The mean for order 1, and otherwise the full scatter tensor, of points with three rows.
std::vector<double> plain_moment(const arma::mat& points, int order) {
  const arma::vec mean = arma::mean(points, 1);
  if (order == 1) return {mean.begin(), mean.end()};
  std::vector<double> tensor(order == 2 ? 9 : 27);
  for (std::size_t entry = 0; entry < tensor.size(); ++entry) {
    for (arma::uword n = 0; n < points.n_cols; ++n) {
      double product = 1.0 / points.n_cols;
      for (int mode = 0, rest = static_cast<int>(entry); mode < order; ++mode, rest /= 3)
        product *= points(rest % 3, n) - mean[rest % 3];
      tensor[entry] += product;
    }
  }
  return tensor;
}

double plain_moment_gap(const arma::mat& x, const arma::mat& y, int order) {
  const auto a = plain_moment(x, order);
  const auto b = plain_moment(y, order);
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sum;
}

SoHotLoss small_loss() {
  std::vector<int> labels(20);
  for (int i = 0; i < 20; ++i) labels[i] = i < 12 ? i % 3 : i % 2;  // the target lacks one class
  const TrainingSet set{first_places(20), std::make_shared<Classes>(labels, 3)};
  return {scattered_points(5, 20, 3), set, 12, {.dimensions = 3, .mean_weight = 2}};
}

}  // namespace

TEST_CASE("the kernelised gap is the distance between the tensors, with the right gradient") {
  for (const int order : {1, 2, 3}) {
    for (const int targets : {1, 4}) {
      arma::mat x = scattered_points(3, 6, 1);
      arma::mat y = scattered_points(3, targets, 2);
      const SetGap gap = moment_gap(x, y, order);
      CHECK(gap.value == doctest::Approx(plain_moment_gap(x, y, order)).epsilon(1e-10));
      const auto slope = [&](double& entry) {
        entry += 1e-6;
        const double above = plain_moment_gap(x, y, order);
        entry -= 2e-6;
        const double below = plain_moment_gap(x, y, order);
        entry += 1e-6;
        return doctest::Approx((above - below) / 2e-6).epsilon(1e-7);
      };
      for (arma::uword i = 0; i < x.n_elem; ++i) CHECK(gap.by_x[i] == slope(x[i]));
      for (arma::uword i = 0; i < y.n_elem; ++i) CHECK(gap.by_y[i] == slope(y[i]));
    }
  }
}

TEST_CASE("So-HoT's gradient agrees with finite differences") {
  const SoHotLoss loss = small_loss();
  std::vector<double> at(loss.size());
  Random random(4);
  for (double& entry : at) entry = random.normal() / 3;
  std::vector<double> gradient(at.size());
  std::vector<double> unused(at.size());
  loss(at.data(), gradient.data());
  for (std::size_t i = 0; i < at.size(); ++i) {
    auto above = at;
    auto below = at;
    above[i] += 1e-6;
    below[i] -= 1e-6;
    CHECK(gradient[i] ==
          doctest::Approx((loss(above.data(), unused.data()) - loss(below.data(), unused.data())) /
                          2e-6));
  }
}

TEST_CASE("more steps lower So-HoT's loss, until its gradient vanishes") {
  const SoHotLoss loss = small_loss();
  arma::vec gradient(loss.size());
  double last = loss(std::vector<double>(loss.size()).data(), gradient.memptr());
  for (const int steps : {1, 10, 1000}) {
    const double value = loss(loss.minimum(steps).data(), gradient.memptr());
    CHECK(value < last);
    last = value;
  }
  CHECK(arma::norm(gradient) < 1e-3);
}

}  // namespace skelkern::testing
