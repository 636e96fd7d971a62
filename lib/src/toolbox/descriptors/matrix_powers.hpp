#pragma once

#include <span>

// Normalisations of a symmetric matrix, side × side and given in full.

namespace skelkern {

/// Raises the eigenvalues to a signed power. Those lost in single-precision rounding become 0.
void raise_eigenvalues(std::span<double> matrix, int side, double gamma);

/// Spectral MaxExp, I − (I − M)^η, by repeated squaring: under 2·log₂η products and no
/// eigenvectors. M must be positive semi-definite with a trace of at most 1, and η at least 1.
void fast_maxexp(std::span<double> matrix, int side, int eta);

}  // namespace skelkern
