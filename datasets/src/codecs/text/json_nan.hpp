#pragma once

#include <string>
#include <string_view>

namespace skelkern {

bool may_have_loose_numbers(std::string_view text);

/// Python writes NaN and Infinity, and C++ nan and inf, which JSON lacks. They become null, and a
/// number beyond every limit.
std::string as_strict_json(std::string_view text);

}  // namespace skelkern
