#pragma once

#include <string>
#include <string_view>

namespace skelkern {

/// Python writes a missing value as NaN, which JSON lacks.
std::string with_null_for_nan(std::string_view text);

}  // namespace skelkern
