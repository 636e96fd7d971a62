#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skelkern {

/// A total order in which runs of digits count as numbers: `s2` comes before `s10`.
bool natural_less(std::string_view a, std::string_view b);

/// Each text once, in natural order.
std::vector<std::string> distinct(std::vector<std::string> texts);

std::string joined(std::span<const std::string> texts, std::string_view separator = ", ");

}  // namespace skelkern
