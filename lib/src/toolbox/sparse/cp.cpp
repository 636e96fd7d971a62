#include "toolbox/sparse/cp.hpp"

#include "base/fail.hpp"
#include "base/random.hpp"

namespace skelkern {
namespace {

// The factor that fits best with the other two held, given the tensor contracted with those two.
arma::fmat best_factor(const arma::fmat& contracted, const arma::fmat& p, const arma::fmat& q) {
  const arma::fmat products = (p.t() * p) % (q.t() * q);
  arma::mat normal = arma::conv_to<arma::mat>::from(products);
  normal.diag() += 1e-5 * normal.max() + 1e-20;  // there may be more terms than the tensor needs
  arma::mat inverse;
  if (!arma::inv_sympd(inverse, normal)) fail("the CP decomposition broke down; lower its rank");
  return contracted * arma::conv_to<arma::fmat>::from(inverse);
}

arma::fmat last_factor(const arma::fmat& slices, const arma::fmat& a, const arma::fmat& b) {
  arma::fmat terms(slices.n_rows, a.n_cols);
  for (arma::uword r = 0; r < a.n_cols; ++r) {
    arma::fmat term(terms.colptr(r), a.n_rows, b.n_rows, false, true);
    term = a.col(r) * b.col(r).t();
  }
  return best_factor(slices.t() * terms, a, b);
}

arma::fmat seeded_factor(arma::uword rows, int rank, Random& random) {
  arma::fmat factor(rows, rank);
  for (float& entry : factor) entry = static_cast<float>(random.normal());
  return arma::normalise(factor);
}

}  // namespace

CpFactors cp_decomposition(const arma::fmat& slices, int rows, int rank, int rounds) {
  const arma::uword columns = slices.n_rows / rows;
  Random random(1);
  CpFactors f{seeded_factor(rows, rank, random), seeded_factor(columns, rank, random)};
  f.c = last_factor(slices, f.a, f.b);
  for (int round = 0; round < rounds; ++round) {
    arma::fmat mixed = slices * f.c;  // the dear product, shared by both updates
    const auto matrix = [&](int r) { return arma::fmat(mixed.colptr(r), rows, columns); };
    for (int r = 0; r < rank; ++r) f.a.col(r) = matrix(r) * f.b.col(r);
    f.a = best_factor(f.a, f.b, f.c);
    for (int r = 0; r < rank; ++r) f.b.col(r) = matrix(r).t() * f.a.col(r);
    f.b = arma::normalise(best_factor(f.b, f.a, f.c));
    f.a = arma::normalise(f.a);
    f.c = last_factor(slices, f.a, f.b);
  }
  return f;
}

}  // namespace skelkern
