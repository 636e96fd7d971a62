#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "skelkern/natural_order.hpp"

namespace skelkern {

/// In a name, a point after just so many digits starts a fraction of a second, and not another
/// number.
inline constexpr std::size_t unix_time_digits = 10;

inline bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
std::string_view trimmed(std::string_view text);

std::string joined(std::span<const std::string> texts, std::string_view separator = ", ");
/// The same for the first `most`, and then "and 7 more".
std::string first_few(const std::vector<std::string>& texts, std::size_t most = 10,
                      std::string_view separator = ", ");

}  // namespace skelkern
