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

inline bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
std::string_view trimmed(std::string_view text);

std::string joined(std::span<const std::string> texts, std::string_view separator = ", ");
/// The same for the first `most`, and then "and 7 more".
std::string first_few(const std::vector<std::string>& texts, std::size_t most = 10,
                      std::string_view separator = ", ");

}  // namespace skelkern
