#pragma once

#include <armadillo>

// Normalisations of a symmetric matrix.

namespace skelkern {

/// Raises the eigenvalues to a signed power. Those lost in single-precision rounding become 0.
arma::mat raise_eigenvalues(const arma::mat& matrix, double gamma);

/// Spectral MaxExp, I − (I − M)^η, by repeated squaring: under 2·log₂η products and no
/// eigenvectors. M must be positive semi-definite with a trace of at most 1, and η at least 1.
arma::mat fast_maxexp(const arma::mat& matrix, int eta);

}  // namespace skelkern
