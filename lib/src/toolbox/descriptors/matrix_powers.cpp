#include "toolbox/descriptors/matrix_powers.hpp"

#include <armadillo>
#include <bit>

#include "base/fail.hpp"
#include "tensor/power_norm.hpp"

namespace skelkern {
namespace {

arma::mat identity_less(const arma::mat& matrix) {
  arma::mat rest = -matrix;
  rest.diag() += 1;
  return rest;
}

}  // namespace

void raise_eigenvalues(std::span<double> matrix, int side, double gamma) {
  arma::mat own(matrix.data(), side, side, false, true);
  arma::vec values;
  arma::mat vectors;
  if (!arma::eig_sym(values, vectors, own)) fail("the eigenvalues of a slice did not converge");
  values.clean(1e-6 * std::max(-values.front(), values.back()));
  const PowerNorm power{PowerKind::gamma, gamma};
  arma::mat scaled = vectors;
  for (int i = 0; i < side; ++i) scaled.col(i) *= power(values[i]);
  own = scaled * vectors.t();
}

void fast_maxexp(std::span<double> matrix, int side, int eta) {
  arma::mat own(matrix.data(), side, side, false, true);
  const arma::mat base = identity_less(own);
  arma::mat power = base;
  for (unsigned bit = std::bit_floor(static_cast<unsigned>(eta)) / 2; bit > 0; bit /= 2) {
    power = power * power;
    if ((eta & bit) != 0) power = power * base;
  }
  own = identity_less(power);
}

}  // namespace skelkern
