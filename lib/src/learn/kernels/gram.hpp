#pragma once

#include <vector>

#include "learn/kernels/half_rows.hpp"

namespace skelkern {

/// The dot products of all rows within one part, rows × rows.
///
/// A descriptor x with mirror image Mx splits into an even half (x + Mx)/2 and an odd half
/// (x − Mx)/2, and `even` + `odd` is its Gram matrix. Training on clips and their mirror images is
/// training on the even halves alone, so mirroring adds no rows and no arithmetic.
struct Gram {
  std::size_t rows = 0;
  std::vector<float> even{};  ///< With no mirror map, the whole.
  std::vector<float> odd{};   ///< Empty if a mirror changes nothing.
  double origin_square = 0;   ///< The squared length of the point that the rows are measured from.
};

/// An entry depends on its two rows alone: not on the other rows, nor on the thread count.
std::vector<Gram> gram_matrices(const HalfRows& rows, const RunOptions& run);

}  // namespace skelkern
