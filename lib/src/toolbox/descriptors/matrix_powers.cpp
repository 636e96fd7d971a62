#include "toolbox/descriptors/matrix_powers.hpp"

#include <bit>

#include "tensor/power_norm.hpp"
#include "tensor/spectrum.hpp"

namespace skelkern {
namespace {

arma::mat identity_less(const arma::mat& matrix) {
  arma::mat rest = -matrix;
  rest.diag() += 1;
  return rest;
}

}  // namespace

arma::mat raise_eigenvalues(const arma::mat& matrix, double gamma) {
  Spectrum<double> spectrum(matrix, "the eigenvalues of a slice");
  spectrum.values.clean(1e-6 * std::max(-spectrum.values.front(), spectrum.values.back()));
  return spectrum.mapped(PowerNorm{PowerKind::gamma, gamma});
}

arma::mat fast_maxexp(const arma::mat& matrix, int eta) {
  const arma::mat base = identity_less(matrix);
  arma::mat power = base;
  for (unsigned bit = std::bit_floor(static_cast<unsigned>(eta)) / 2; bit > 0; bit /= 2) {
    power = power * power;
    if ((eta & bit) != 0) power = power * base;
  }
  return identity_less(power);
}

}  // namespace skelkern
