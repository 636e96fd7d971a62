#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace skelkern {

std::string lower_case(std::string_view text);
/// Lower case with no separators, to compare names: `User-ID` gives `userid`.
std::string letters_of(std::string_view text);

/// Removes the first blank-separated word from `text` and returns it; empty at the end.
std::string_view take_word(std::string_view& text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// Whether `word` is among the blank-separated `words`.
bool is_one_of(std::string_view word, std::string_view words);

/// The whole of `word` as a number, whatever the locale. `nan` and `inf` are numbers.
std::optional<double> number_in(std::string_view word);

/// Whether the text fits a shape, in any letter case. `#` stands for a digit.
bool has_shape(std::string_view text, std::string_view shape);

/// The start of some input between quotes, safe to print in a message.
std::string excerpt(std::string_view text);

/// A path as one word of a shell's command, for a message to be pasted.
std::string shell_word(std::string_view path);

}  // namespace skelkern
