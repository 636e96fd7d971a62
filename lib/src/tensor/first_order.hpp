#pragma once

#include "tensor/pooling.hpp"

namespace skelkern {

/// How each entry φ of the codes is pooled over the samples.
enum class FirstOrder {
  average,
  max,
  exapro,  ///< 1 − Π(1 − φ): the chance that it occurs at least once.
};

/// The baseline with no co-occurrences. The pooled vector is normalised as its own spectrum.
/// `max` and `exapro` need channels with pivots, whose codes lie in [0, 1].
void pool_first_order(const SymmetricPooling& pooling, FirstOrder kind,
                      std::span<const SymmetricJob> jobs);

}  // namespace skelkern
