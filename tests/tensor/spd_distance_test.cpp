#include <doctest/doctest.h>

#include "support/matrices.hpp"
#include "tensor/spd_distance.hpp"

namespace skelkern::testing {
namespace {

// The definitions, on the full matrices.
double plain_squared(SpdDistance distance, const arma::mat& a, const arma::mat& b) {
  switch (distance) {
    case SpdDistance::euclidean:
      return squared_gap(a, b);
    case SpdDistance::log_euclidean:
      return squared_gap<double>(arma::logmat_sympd(a), arma::logmat_sympd(b));
    case SpdDistance::power_euclidean:
      return 4 * squared_gap<double>(arma::sqrtmat_sympd(a), arma::sqrtmat_sympd(b));
    case SpdDistance::cholesky:
      return squared_gap<double>(arma::chol(a), arma::chol(b));
    case SpdDistance::jbld:
      return std::log(arma::det(arma::mat((a + b) / 2))) -
             std::log(arma::det(a) * arma::det(b)) / 2;
    case SpdDistance::airm:
      break;
  }
  const arma::mat whitener = arma::inv_sympd(arma::mat(arma::sqrtmat_sympd(a)));
  const arma::mat log = arma::logmat_sympd(arma::mat(arma::symmatu(whitener * b * whitener)));
  return arma::dot(log, log);
}

}  // namespace

TEST_CASE("each distance is its definition, whether the matrices are full, singular or zero") {
  // Ranks that add up to less than 8 take the Nyström projection.
  for (const SpdDistance distance :
       {SpdDistance::euclidean, SpdDistance::log_euclidean, SpdDistance::power_euclidean,
        SpdDistance::cholesky, SpdDistance::airm, SpdDistance::jbld}) {
    const SpdMetric metric{{distance, 1e-3, 0.5}};
    const arma::mat ridge = 1e-3 * arma::eye(8, 8);
    for (const int rank : {0, 1, 3, 6, 12}) {
      const arma::mat a = rank == 0 ? arma::mat(8, 8) : moments_of_rank(8, rank, 1);
      const arma::mat b = moments_of_rank(8, 3, 2);
      const SpdPoint point = metric.point(a);
      const double plain = plain_squared(distance, a + ridge, b + ridge);
      CHECK(metric.squared(point, metric.point(b)) == doctest::Approx(plain));
      CHECK(metric.squared(metric.point(b), point) == doctest::Approx(plain));
      CHECK(metric.squared(point, point) < 1e-9);
    }
  }
}

TEST_CASE("the Nyström projection is an isometry, even of columns that repeat") {
  arma::mat columns = noise_matrix(12, 5, 3) / 4;
  for (int pass = 0; pass < 2; ++pass, columns.col(4) = columns.col(0)) {
    const arma::mat small = nystrom_projection(columns);
    REQUIRE(small.n_rows == 5);
    CHECK(squared_gap<double>(small.t() * small, columns.t() * columns) < 1e-20);
    for (const SpdDistance distance : {SpdDistance::airm, SpdDistance::jbld}) {
      const auto between = [&](const arma::mat& x) {
        const arma::mat ridge = 0.01 * arma::eye(x.n_rows, x.n_rows);
        const arma::mat a = x.head_cols(3);
        const arma::mat b = x.tail_cols(2);
        return plain_squared(distance, a * a.t() + ridge, b * b.t() + ridge);
      };
      CHECK(between(small) == doctest::Approx(between(columns)));
    }
  }
}

}  // namespace skelkern::testing
