#pragma once

#include <armadillo>

#include "skelkern/sparse_coding.hpp"

// Sparse coding of symmetric third-order tensors: min Σₙ ‖Xₙ − Σₖ αₙₖ·Bₖ⊗bₖ‖² + λ‖αₙ‖₁. Atoms are
// symmetrised and orthonormal, so that codes keep the tensors' dot products and the best code is
// the projection, shrunk by λ/2. Tensors are packed, a column each.

namespace skelkern {

/// Low-rank atoms: each the outer product of a symmetric matrix B and a vector b.
struct Dictionary {
  arma::fmat matrices{};  ///< A packed column for each atom.
  arma::fmat vectors{};

  /// The symmetrised atoms as packed tensors, moved as little as makes them orthonormal.
  arma::fmat atoms() const;
};

/// Each b is a vector of the tensors' joint HOSVD basis, and the B that go with it lie in the span
/// of it and the later ones, which makes the atoms orthonormal as they are. From the principal
/// components, each round takes the best codes and then the best B.
Dictionary orthogonal_dictionary(const arma::fmat& tensors, int side, int atoms, float lambda,
                                 int rounds);

/// B and b are free and λ is 0: the CP decomposition of the array matrix × vector × tensor.
Dictionary cp_dictionary(const arma::fmat& tensors, int side, int atoms, int rounds);

/// The kind of dictionary that the options name, from a sample of centred tensors, and its λ.
std::pair<Dictionary, float> fitted_dictionary(const arma::fmat& tensors, int side,
                                               const DictionaryOptions& options);

/// atoms × tensors
arma::fmat sparse_codes(const arma::fmat& atoms, const arma::fmat& tensors, float lambda);

}  // namespace skelkern
