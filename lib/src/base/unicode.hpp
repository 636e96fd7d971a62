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

/// The text with `spell(character)` in place of each character that a terminal would act on: the
/// controls of C0 and C1, and those that break a line or change the direction of text. A byte that
/// is not UTF-8 becomes `\xNN`.
std::string with_controls_spelt(std::string_view text, std::string (*spell)(char32_t));

}  // namespace skelkern
