#pragma once

#include "base/record.hpp"
#include "skelkern/layout.hpp"

namespace skelkern {

/// A layout as model, feature and clip files keep it.
Record layout_record(const Layout& layout);
LayoutPtr layout_from(const Record& record);

}  // namespace skelkern
