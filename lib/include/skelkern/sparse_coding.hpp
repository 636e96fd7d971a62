#pragma once

#include <span>
#include <vector>

// Sparse coding of symmetric third-order tensors, packed as pool_sets() gives them:
// min Σₙ ‖Xₙ − Σₖ αₙₖ·Bₖ⊗bₖ‖² + λ‖αₙ‖₁, over low-rank atoms that are orthonormal.
namespace skelkern {

struct DictionaryOptions {
  int atoms = 400;         ///< Up to 4,096, and no more than a tensor has entries.
  double sparsity = 0.25;  ///< λ/2, in units of the root mean square of the tensors' entries.
  int rounds = 3;
  bool cp = false;  ///< Fit the atoms by the CP decomposition, and not in the joint HOSVD basis.
};

struct TensorDictionary {
  std::vector<float> mean{};   ///< Taken from each tensor before it is coded.
  std::vector<float> atoms{};  ///< Packed tensors, one after another.
  float lambda = 0;
};

/// It learns from at most 2,000 of the tensors, and from fewer if they are large.
TensorDictionary learn_dictionary(std::span<const float> tensors, int side,
                                  const DictionaryOptions& options = {});
/// tensors × atoms.
std::vector<float> sparse_codes(const TensorDictionary& dictionary, std::span<const float> tensors);

}  // namespace skelkern
