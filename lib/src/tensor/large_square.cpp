#include "tensor/large_square.hpp"

#include <armadillo>
#include <cmath>

#include "base/fail.hpp"

namespace skelkern {
namespace {

float signed_power(float x, double gamma, double floor) {
  return x == 0 ? 0
                : static_cast<float>(x * std::pow(double{x} * x + floor * floor, (gamma - 1) / 2));
}

// A matrix R with R·Rᵀ the normalised form of V·Vᵀ.
arma::fmat normalised_root(const arma::mat& v, const Normalisation& normalisation) {
  const bool dual = v.n_cols < v.n_rows;
  arma::vec values;
  arma::mat vectors;
  if (!arma::eig_sym(values, vectors, dual ? arma::mat(v.t() * v) : arma::mat(v * v.t()), "std")) {
    fail("the eigenvalues of a second-order descriptor did not converge");
  }
  values.clean(1e-13 * values.max());
  auto evened = arma::conv_to<std::vector<float>>::from(values);
  if (normalisation.custom) {
    normalisation.custom(evened);
  } else {
    for (float& value : evened)
      value = signed_power(value, normalisation.gamma, normalisation.floor);
  }
  for (arma::uword i = 0; i < values.n_elem; ++i) {
    // V·u/√λ is the unit eigenvector that belongs to the Gram matrix's u.
    vectors.col(i) *= values[i] > 0 ? std::sqrt(evened[i] / (dual ? values[i] : 1)) : 0;
  }
  return arma::conv_to<arma::fmat>::from(dual ? v * vectors : vectors);
}

}  // namespace

void add_large_square(std::span<const double> samples, int side, const Normalisation& normalisation,
                      float weight, float* sum) {
  arma::mat v(samples.data(), side, samples.size() / side);
  v /= std::sqrt(v.n_cols);
  const arma::fmat root = normalised_root(v, normalisation);
  arma::fmat square = root * root.t();
  if (normalisation.entry_gamma != 1) {
    square.transform([&](float x) { return signed_power(x, normalisation.entry_gamma, 0); });
  }
  const float twice = weight * std::sqrt(2.0F);
  for (int i = 0; i < side; ++i) {
    const float* column = square.colptr(i);
    *sum++ += weight * column[i];
    for (int j = i + 1; j < side; ++j) *sum++ += twice * column[j];
  }
}

}  // namespace skelkern
