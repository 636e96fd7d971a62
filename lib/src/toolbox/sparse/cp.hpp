#pragma once

#include <armadillo>

namespace skelkern {

/// The tensor Σᵣ aᵣ⊗bᵣ⊗cᵣ, with a column of each factor for each term. Those of `a` and `b` have
/// unit length.
struct CpFactors {
  arma::fmat a{};
  arma::fmat b{};
  arma::fmat c{};
};

/// The CP (CANDECOMP/PARAFAC) decomposition, by `rounds` of alternating least squares from a seeded
/// start. `slices` has a column for each index of the last mode: a matrix of `rows` rows,
/// flattened.
CpFactors cp_decomposition(const arma::fmat& slices, int rows, int rank, int rounds);

}  // namespace skelkern
