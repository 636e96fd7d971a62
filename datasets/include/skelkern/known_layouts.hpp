#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "skelkern/layout.hpp"

namespace skelkern {

std::vector<std::string> layout_names();
/// Throws UsageError for a name that is not in layout_names().
LayoutPtr builtin_layout(std::string_view name);

}  // namespace skelkern
