#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "tensor/pooling.hpp"
#include "tensor/profile.hpp"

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

/// Rows of whole numbers, each with the unit that it counts in. A row's squares sum to under 2³¹.
struct ShortRows {
  static constexpr std::size_t width_multiple = 32;

  const std::int16_t* values = nullptr;
  const float* units = nullptr;
  int count = 0;
  std::size_t width = 0;
  std::size_t step = 0;

  const std::int16_t* row(int index) const { return values + index * step; }
};

/// Jobs come sorted by length, or by side.
struct Kernels {
  std::string_view name;
  void (*pool_symmetric)(const SymmetricPooling&, std::span<const SymmetricJob>);
  void (*pool_displacements)(const DisplacementPooling&, std::span<const DisplacementJob>);
  void (*pool_profiles)(const ProfilePooling&, const ProfileJob&);
  void (*diagonalise)(std::span<const EigenJob>);
  /// Adds aᵢ·bⱼ to sums[i·step + j]. If a is b, those below the diagonal may be left out.
  void (*add_short_dots)(const ShortRows& a, const ShortRows& b, double* sums, std::size_t step);
};

extern const Kernels portable_kernels;
extern const Kernels avx2_kernels;
extern const Kernels avx512_kernels;

/// Those that this processor can run, widest first.
std::vector<Kernels> usable_kernels();

/// The widest, or the one that the environment variable SKELKERN_SIMD names.
const Kernels& chosen_kernels();

}  // namespace skelkern
