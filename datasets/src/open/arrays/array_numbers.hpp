#pragma once

#include <span>
#include <vector>

#include "formats/arrays/bare_numbers.hpp"
#include "skelkern/arrays.hpp"

namespace skelkern {

/// Finds each array's axes, as `axes` names them or else by all their shapes together. It may put
/// their values in another order, and refers to them. Throws for an array that is no clip.
std::vector<BareNumbers> numbers_of_arrays(std::span<ClipArray* const> arrays,
                                           std::string_view axes);

/// One reading for all, so that no clip is taken in another way than its neighbours.
FlatRow row_of_arrays(std::span<const BareNumbers> numbers, std::span<ClipArray* const> arrays,
                      const LayoutChooser& layouts);

}  // namespace skelkern
