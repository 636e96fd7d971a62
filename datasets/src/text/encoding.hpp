#pragma once

#include <string>
#include <string_view>

#include "input/input_file.hpp"

namespace skelkern {

/// A file as UTF-8 without a byte-order mark, from UTF-8, UTF-16, UTF-32 or Windows-1252. The
/// result points into the file or into `storage`. Fails if the file is empty or binary.
std::string_view decode_text(const InputFile& file, std::string& storage);

/// The start of a file as UTF-8 if it is marked or spaced as UTF-16 or UTF-32, else as it is.
std::string decode_head(std::string_view bytes);

/// A name as it is if it is valid UTF-8, else read as Windows-1252.
std::string as_utf8(std::string_view text);

/// Whether decode_text must fall back on Windows-1252, which is a guess.
bool is_legacy_text(std::string_view bytes);

}  // namespace skelkern
