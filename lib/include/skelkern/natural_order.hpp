#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skelkern {

/// The order of clips, classes and subjects. It is total, and runs of digits count as numbers:
/// `s2` comes before `s10`.
bool natural_less(std::string_view a, std::string_view b);

/// Each text once, in natural order.
std::vector<std::string> distinct(std::vector<std::string> texts);

}  // namespace skelkern
