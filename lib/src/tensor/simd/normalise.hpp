#pragma once

#include "tensor/simd/functions.hpp"

namespace skelkern::SKELKERN_ISA {

inline bool needs_basis(const Normalisation& normalisation) {
  return normalisation.gamma != 1 || normalisation.custom != nullptr;
}

/// Evens out `scale` times the core.
inline void even_out(const Normalisation& normalisation, Floats* core, std::size_t size,
                     Floats scale = all(1)) {
  if (needs_basis(normalisation) && !normalisation.custom)
    return raise(core, size, scale, normalisation.gamma, normalisation.floor);
  for (std::size_t i = 0; i < size; ++i) core[i] *= scale;
  if (!normalisation.custom) return;
  std::vector<float> own(size);
  for (int lane = 0; lane < lanes; ++lane) {
    for (std::size_t i = 0; i < size; ++i) own[i] = core[i][lane];
    normalisation.custom(own);
    for (std::size_t i = 0; i < size; ++i) core[i][lane] = own[i];
  }
}

inline void even_out_entries(const Normalisation& normalisation, Floats* entries,
                             std::size_t size) {
  if (normalisation.entry_gamma != 1) raise(entries, size, all(1), normalisation.entry_gamma, 0);
}

}  // namespace skelkern::SKELKERN_ISA
