#pragma once

#include <string>
#include <string_view>

namespace skelkern {

bool is_utf8(std::string_view bytes);

/// The number of code points in UTF-8.
std::size_t letters_in(std::string_view text);

/// In Unicode's NFC, the form in which names are compared: macOS spells `é` as `e` and an accent.
/// Bytes that are not UTF-8 come back as they are.
std::string composed(std::string_view text);

/// The same in small letters.
std::string folded(std::string_view text);

}  // namespace skelkern
