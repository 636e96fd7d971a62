#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "skelkern/error.hpp"

namespace skelkern::cli {

/// Throws a formatted Error, or with `fail<UsageError>` a UsageError.
template <class Kind = Error, class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Kind(fmt::format(message, std::forward<Args>(args)...));
}

std::string joined(std::span<const std::string> texts, std::string_view separator = ", ");
/// 0.9234 gives `92.3%`.
std::string percent(double share);
/// To four figures, but with every whole digit: `0.01234`, `12.35`, `123457`.
std::string rounded(double number);
/// 26565 gives `26,565`.
std::string with_commas(std::size_t number);
/// `1 clip`, `2 clips`, `3 classes`.
std::string counted(std::size_t number, std::string_view noun);

/// A message from the library, with the settings that it names spelt as flags.
std::string with_flags(std::string_view message);

/// Labels and file names come from outside, so this spells out each character that a terminal would
/// act on, but for newlines and tabs, and each byte that is not UTF-8. JSON knows only `\uNNNN`.
std::string printable(std::string_view text, bool is_json = false);

}  // namespace skelkern::cli
