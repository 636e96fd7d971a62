#pragma once

#include <span>

#include "descriptor/block.hpp"

namespace skelkern {

/// Shares out a value for each of the block's columns among the joints that the column is about.
/// `by_joint` has an entry for each joint of the layout, and a last one for columns about none.
void attribute(const Block& block, std::span<const double> by_column, std::span<double> by_joint);

}  // namespace skelkern
