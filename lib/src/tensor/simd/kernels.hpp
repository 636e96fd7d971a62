#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "tensor/pooling.hpp"

// The tensors are tiny and there are many of one size, so each takes one lane of a vector, through
// pooling, the eigensolver and the way back. The headers in this folder are compiled once for each
// instruction set, and one is chosen at run time.

namespace skelkern {

/// A positive semi-definite matrix, and room for its eigenpairs.
struct EigenJob {
  const double* matrix = nullptr;  ///< side × side
  int side = 0;
  float* values = nullptr;
  float* vectors = nullptr;  ///< A row for each value.
};

/// Jobs come sorted by length, or by side.
struct Kernels {
  std::string_view name;
  void (*pool_symmetric)(const SymmetricPooling&, std::span<const SymmetricJob>);
  void (*pool_displacements)(const DisplacementPooling&, std::span<const DisplacementJob>);
  void (*diagonalise)(std::span<const EigenJob>);
};

extern const Kernels portable_kernels;
extern const Kernels avx2_kernels;
extern const Kernels avx512_kernels;

/// Those that this processor can run, widest first.
std::vector<Kernels> usable_kernels();

/// The widest, or the one that the environment variable SKELKERN_SIMD names.
const Kernels& chosen_kernels();

}  // namespace skelkern
