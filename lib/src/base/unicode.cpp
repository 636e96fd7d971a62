#include "base/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace skelkern {
namespace {

const utf8proc_uint8_t* as_octets(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

bool is_ascii(std::string_view bytes) {
  char bits = 0;
  for (const char byte : bytes) bits |= byte;  // branch-free, so that it is vectorised
  return (bits & 0x80) == 0;
}

std::string normalised(std::string_view text, utf8proc_custom_func change) {
  utf8proc_uint8_t* result = nullptr;
  const auto length = utf8proc_map_custom(
      as_octets(text), std::ssize(text), &result,
      static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE), change, nullptr);
  const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
  return length < 0 ? std::string(text) : std::string(result, result + length);
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  if (is_ascii(bytes)) return true;
  for (utf8proc_int32_t character = 0; !bytes.empty();) {
    const auto length = utf8proc_iterate(as_octets(bytes), std::ssize(bytes), &character);
    if (length < 0) return false;
    bytes.remove_prefix(length);
  }
  return true;
}

std::size_t letters_in(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

std::string composed(std::string_view text) {
  return is_ascii(text) ? std::string(text) : normalised(text, nullptr);
}

std::string folded(std::string_view text) {
  return normalised(
      text, [](utf8proc_int32_t letter, void* /*data*/) { return utf8proc_tolower(letter); });
}

}  // namespace skelkern
