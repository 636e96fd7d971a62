#pragma once

#include <optional>

#include "base/settings.hpp"
#include "tensor/pooling.hpp"
#include "tensor/power_norm.hpp"

namespace skelkern {

/// The power normalisation that is done while pooling, with the descriptor's default for γ.
Normalisation read_normalisation(const Settings& settings, double gamma);

/// The normalisations that work on a finished tensor instead.
struct Finish {
  std::optional<double> slice_gamma{};
  std::optional<int> fast_maxexp_eta{};
  std::optional<PowerNorm> entries{};

  bool spectral() const { return slice_gamma || fast_maxexp_eta; }
};

/// Call it after read_normalisation, which settles γ.
Finish read_finish(const Settings& settings);

}  // namespace skelkern
