#pragma once

#include "base/settings.hpp"
#include "tensor/pooling.hpp"

namespace skelkern {

/// A descriptor's power normalisation, with its default for γ.
Normalisation read_normalisation(const Settings& settings, double gamma);

}  // namespace skelkern
