#pragma once

#include <span>

#include "base/record.hpp"
#include "recogniser/extractor.hpp"

namespace skelkern {

/// A table with a line for each tensor in a row of features: its descriptor, kind, first column,
/// size, packing, shape and joints. Short shapes and lists of joints are padded with −1.
Record column_map(std::span<const DescriptorColumns> descriptors);

}  // namespace skelkern
