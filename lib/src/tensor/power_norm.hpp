#pragma once

#include "skelkern/tensor.hpp"

namespace skelkern {

/// Added to a trace before dividing by it, so that an empty tensor stays empty.
inline constexpr double least_trace = 1e-12;

}  // namespace skelkern
