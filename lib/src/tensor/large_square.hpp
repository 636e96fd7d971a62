#pragma once

#include <span>
#include <vector>

#include "tensor/pooling.hpp"

namespace skelkern {

struct LargeSquareJob {
  std::vector<double> samples{};  ///< count × side, with a count of at least 1.
  float weight = 1;
  float* sum = nullptr;  ///< Gains `weight` times the packed matrix.
};

/// The EPN of mean(v⊗v) for sides in the hundreds: with fewer samples than that, only their Gram
/// matrix is diagonalised. Each job's result is the same bit for bit whatever others go with it.
void pool_large_squares(int side, const Normalisation& normalisation,
                        std::span<const LargeSquareJob> jobs);

}  // namespace skelkern
