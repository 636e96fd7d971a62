#include <doctest/doctest.h>

#include "base/random.hpp"
#include "tensor/cp.hpp"
#include "tensor/dictionary.hpp"
#include "tensor/matrix_powers.hpp"
#include "tensor/spd_distance.hpp"
#include "tensor/unpacker.hpp"

namespace skelkern::testing {
namespace {

template <class Real = double>
arma::Mat<Real> noise_matrix(int rows, int columns, int seed) {
  Random random(seed);
  arma::Mat<Real> matrix(rows, columns);
  for (Real& entry : matrix) entry = static_cast<Real>(random.normal());
  return matrix;
}

arma::mat moments_of_rank(int side, int rank, int seed) {
  const arma::mat root = noise_matrix(side, rank, seed);
  return root * root.t() / arma::dot(root, root);
}

arma::mat maxexp_of(arma::mat matrix, int eta) {
  fast_maxexp({matrix.memptr(), matrix.n_elem}, static_cast<int>(matrix.n_rows), eta);
  return matrix;
}

template <class Real>
double squared_gap(const arma::Mat<Real>& a, const arma::Mat<Real>& b) {
  return arma::accu(arma::square(a - b));
}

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

// Packed tensors of side 4, each a mixture of the same three cubes.
arma::fmat mixed_cubes() {
  const arma::fmat vectors = noise_matrix<float>(4, 3, 1);
  arma::fmat cubes(20, 3);
  for (int r = 0; r < 3; ++r) {
    std::vector<float> full;
    for (int i = 0; i < 64; ++i)
      full.push_back(vectors(i / 16, r) * vectors(i / 4 % 4, r) * vectors(i % 4, r));
    Unpacker(3, 4).pack(full.data(), cubes.colptr(r));
  }
  return cubes * noise_matrix<float>(3, 50, 2);
}

double coding_cost(const arma::fmat& atoms, const arma::fmat& tensors, const arma::fmat& codes,
                   float lambda) {
  return squared_gap<float>(tensors, atoms * codes) + lambda * arma::accu(arma::abs(codes));
}

}  // namespace

TEST_CASE("fast MaxExp is MaxExp of the eigenvalues, and its gradient that of finite differences") {
  const arma::mat matrix = moments_of_rank(6, 4, 1);
  arma::vec values;
  arma::mat vectors;
  REQUIRE(arma::eig_sym(values, vectors, matrix));
  const arma::mat upstream = noise_matrix(6, 6, 2);
  for (const int eta : {1, 2, 7, 16, 50}) {
    arma::mat scaled = vectors;
    for (int i = 0; i < 6; ++i) scaled.col(i) *= 1 - std::pow(1 - values[i], eta);
    CHECK(squared_gap<double>(maxexp_of(matrix, eta), scaled * vectors.t()) < 1e-20);

    arma::mat gradient = upstream;
    fast_maxexp_gradient({matrix.memptr(), 36}, 6, eta, {gradient.memptr(), 36});
    for (int entry = 0; entry < 36; ++entry) {
      const auto loss = [&](double step) {
        arma::mat moved = matrix;
        moved[entry] += step;
        return arma::dot(upstream, maxexp_of(moved, eta));
      };
      CHECK(gradient[entry] == doctest::Approx((loss(1e-6) - loss(-1e-6)) / 2e-6));
    }
  }
}

TEST_CASE("each distance is its definition, whether the matrices are full, singular or zero") {
  // Ranks that add up to less than 8 take the Nyström projection.
  for (const SpdDistance distance :
       {SpdDistance::euclidean, SpdDistance::log_euclidean, SpdDistance::power_euclidean,
        SpdDistance::cholesky, SpdDistance::airm, SpdDistance::jbld}) {
    const SpdMetric metric{distance, 1e-3, 0.5};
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

TEST_CASE("CP recovers a tensor of low rank, and of a zero tensor gives zeros") {
  const auto rebuilt = [](const CpFactors& f) {
    arma::fmat slices(30, 7);
    for (int i = 0; i < 210; ++i) {
      for (arma::uword r = 0; r < f.a.n_cols; ++r)
        slices[i] += f.a(i % 5, r) * f.b(i / 5 % 6, r) * f.c(i / 30, r);
    }
    return slices;
  };
  const arma::fmat tensor = rebuilt(
      {noise_matrix<float>(5, 3, 4), noise_matrix<float>(6, 3, 5), noise_matrix<float>(7, 3, 6)});
  const auto error = [&](int rank) {
    return squared_gap(rebuilt(cp_decomposition(tensor, 5, rank, 200)), tensor) /
           arma::dot(tensor, tensor);
  };
  CHECK(error(3) < 1e-5);
  CHECK(error(9) < 1e-5);
  CHECK(error(1) > 0.01);
  CHECK(rebuilt(cp_decomposition(arma::fmat(30, 7), 5, 3, 5)).is_zero());
}

TEST_CASE(
    "a complete dictionary keeps dot products, and a CP one finds the cubes that were mixed") {
  const arma::fmat noise = noise_matrix<float>(20, 60, 7);
  const arma::fmat atoms = orthogonal_dictionary(noise, 4, 20, 0.5F, 3).atoms();
  const arma::fmat codes = sparse_codes(atoms, noise, 0);
  CHECK(squared_gap<float>(codes.t() * codes, noise.t() * noise) < 1e-4);

  const arma::fmat mixed = mixed_cubes();
  const arma::fmat found = cp_dictionary(mixed, 4, 3, 300).atoms();
  CHECK(coding_cost(found, mixed, sparse_codes(found, mixed, 0), 0) <
        1e-4 * arma::dot(mixed, mixed));
  CHECK(orthogonal_dictionary(arma::fmat(20, 5), 4, 6, 0, 3).atoms().is_finite());
}

TEST_CASE("codes minimise the sparse-coding cost, and each round of learning lowers it") {
  const arma::fmat tensors = mixed_cubes() + noise_matrix<float>(20, 50, 8);
  constexpr float lambda = 2;
  double last = INFINITY;
  for (const int rounds : {0, 1, 5}) {
    const arma::fmat atoms = orthogonal_dictionary(tensors, 4, 8, lambda, rounds).atoms();
    const arma::fmat codes = sparse_codes(atoms, tensors, lambda);
    const double cost = coding_cost(atoms, tensors, codes, lambda);
    CHECK(cost < last);
    last = cost;
    CHECK(std::count(codes.begin(), codes.end(), 0.0F) > 20);
    for (int entry = 0; entry < 40; ++entry) {
      arma::fmat moved = codes;
      moved[entry / 2] += entry % 2 == 0 ? 0.2F : -0.2F;
      CHECK(coding_cost(atoms, tensors, moved, lambda) > cost);
    }
  }
}

}  // namespace skelkern::testing
