#pragma once

#include "tensor/simd/functions.hpp"

namespace skelkern::SKELKERN_ISA {

inline void even_out(const Normalisation& normalisation, Floats* core, std::size_t size) {
  if (!normalisation.custom) {
    raise(core, size, normalisation.gamma, normalisation.floor);
    return;
  }
  std::vector<float> own(size);
  for (int lane = 0; lane < lanes; ++lane) {
    for (std::size_t i = 0; i < size; ++i) own[i] = core[i][lane];
    normalisation.custom(own);
    for (std::size_t i = 0; i < size; ++i) core[i][lane] = own[i];
  }
}

inline void even_out_entries(const Normalisation& normalisation, Floats* entries,
                             std::size_t size) {
  if (normalisation.entry_gamma != 1) raise(entries, size, normalisation.entry_gamma, 0);
}

inline bool needs_basis(const Normalisation& normalisation) {
  return normalisation.gamma != 1 || normalisation.custom != nullptr;
}

}  // namespace skelkern::SKELKERN_ISA
