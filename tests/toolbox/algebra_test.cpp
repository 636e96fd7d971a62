#include <doctest/doctest.h>

#include "support/matrices.hpp"
#include "tensor/packing.hpp"
#include "toolbox/descriptors/matrix_powers.hpp"
#include "toolbox/sparse/cp.hpp"
#include "toolbox/sparse/dictionary.hpp"

namespace skelkern::testing {
namespace {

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

TEST_CASE("fast MaxExp is MaxExp of the eigenvalues") {
  const arma::mat matrix = moments_of_rank(6, 4, 1);
  arma::vec values;
  arma::mat vectors;
  REQUIRE(arma::eig_sym(values, vectors, matrix));
  for (const int eta : {1, 2, 7, 16, 50}) {
    arma::mat scaled = vectors;
    for (int i = 0; i < 6; ++i) scaled.col(i) *= 1 - std::pow(1 - values[i], eta);
    CHECK(squared_gap<double>(fast_maxexp(matrix, eta), scaled * vectors.t()) < 1e-20);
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
