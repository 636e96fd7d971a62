#include "output/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cmath>

namespace skelkern::cli {
namespace {

bool is_control(utf8proc_int32_t character) {
  const auto category = utf8proc_category(character);
  // Unicode's Bidi_Control. Other invisible characters, such as joiners, are a part of words.
  const bool directs = character == 0x61c || character == 0x200e || character == 0x200f ||
                       (character >= 0x202a && character <= 0x202e) ||
                       (character >= 0x2066 && character <= 0x2069);
  return directs || category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP;
}

}  // namespace

std::string joined(std::span<const std::string> texts, std::string_view separator) {
  return fmt::format("{}", fmt::join(texts, separator));
}

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string rounded(double number) {
  return std::abs(number) < 1000 ? fmt::format("{:.4g}", number) : fmt::format("{:.0f}", number);
}

std::string with_commas(std::size_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string counted(std::size_t number, std::string_view noun) {
  const char* const plural = noun.ends_with('s') ? "es" : "s";
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : plural);
}

std::string with_flags(std::string_view message) {
  return spell_settings(message, [](const Setting& setting) {
    auto flag = setting.name == "columns" ? "--column" : "--" + setting.name;
    std::ranges::replace(flag, '_', '-');
    return setting.value.empty() ? flag : flag + ' ' + setting.value;
  });
}

std::string printable(std::string_view text, bool is_json) {
  std::string shown;
  for (utf8proc_int32_t code = 0; !text.empty();) {
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    const auto length = utf8proc_iterate(bytes, std::ssize(text), &code);
    if (length > 0 && (code == '\n' || code == '\t' || !is_control(code))) {
      shown += text.substr(0, length);
    } else if (length < 0 || (length == 1 && !is_json)) {
      shown += fmt::format("\\x{:02x}", *bytes);
    } else {
      shown += fmt::format("\\u{:04x}", code);
    }
    text.remove_prefix(length < 0 ? 1 : length);
  }
  return shown;
}

}  // namespace skelkern::cli
