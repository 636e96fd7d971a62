#pragma once

#include <cstddef>

#include "codecs/files/inputs.hpp"

namespace skelkern {

/// Fails, with the way to convert them, if more than `rivals` of the inputs are in a format that is
/// known but not read here, such as Parquet.
void refuse_unread_formats(const Inputs& inputs, std::size_t rivals);

}  // namespace skelkern
