#pragma once

#include <span>

// Normalisations of a symmetric matrix, side × side and given in full.

namespace skelkern {

/// Raises the eigenvalues to a signed power. Those lost in single-precision rounding become 0.
void raise_eigenvalues(std::span<double> matrix, int side, double gamma);

/// Spectral MaxExp, I − (I − M)^η, by repeated squaring: under 2·log₂η products and no
/// eigenvectors. M must be positive semi-definite with a trace of at most 1, and η at least 1.
void fast_maxexp(std::span<double> matrix, int side, int eta);

/// Turns `gradient`, ∂ℓ/∂Ψ at Ψ = fast_maxexp(M), into ∂ℓ/∂M = Σₙ (I − M)ⁿ·∂ℓ/∂Ψ·(I − M)^(η−1−n).
/// The sum doubles as the power does, so it too takes a number of products in log η.
void fast_maxexp_gradient(std::span<const double> matrix, int side, int eta,
                          std::span<double> gradient);

}  // namespace skelkern
