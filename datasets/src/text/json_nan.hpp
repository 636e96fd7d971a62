#pragma once

#include <string>
#include <string_view>

namespace skelkern {

/// Python writes NaN and Infinity, which JSON lacks. They become null, and a number beyond every
/// limit.
std::string as_strict_json(std::string_view text);

}  // namespace skelkern
