#pragma once

#include <span>

#include "tensor/pooling.hpp"

namespace skelkern {

/// Adds `weight` times the packed EPN of mean(v⊗v) to `sum`, for the count × side `samples`.
/// Meant for sides in the hundreds: with fewer samples than that, only their Gram matrix is
/// diagonalised.
void add_large_square(std::span<const double> samples, int side, const Normalisation& normalisation,
                      float weight, float* sum);

}  // namespace skelkern
