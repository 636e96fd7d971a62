#pragma once

#include "tensor/pooling.hpp"

namespace skelkern {

/// The baseline with no co-occurrences. The pooled vector is normalised as its own spectrum.
/// `exapro` needs codes that lie in [0, 1], as those of pivots do.
void pool_first_order(const SymmetricPooling& pooling, FirstOrder kind,
                      std::span<const SymmetricJob> jobs);

}  // namespace skelkern
