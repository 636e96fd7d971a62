#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "codecs/files/input_file.hpp"

namespace skelkern {

/// Throws UsageError unless the name is empty, or one that iconv knows.
void check_encoding(const std::string& name);

/// False for UTF-16 and its like, in which no name of a file and no line of a pipe can be.
bool keeps_ascii(const std::string& encoding);

/// The bytes from `encoding`, or as they are if they are UTF-8. Nothing if they are in neither.
std::optional<std::string> as_utf8(std::string_view bytes, const std::string& encoding);

/// As far as it is valid.
std::string from_utf32(std::string_view bytes, bool big_endian);

/// For bytes that read both ways: another encoding tears UTF-8's letters into more, as `é` into
/// `Ã©`. Where it does not, as with many a word in GBK, the encoding that was named holds.
bool stays_utf8(std::string_view bytes, std::string_view converted);

/// Fails for what as_utf8 could not read, such as "the text" or "the name".
[[noreturn]] void fail_to_decode(std::string_view where, std::string_view what,
                                 const std::string& encoding);

/// A file as UTF-8: by its byte-order mark, or else as as_utf8 reads it. The result points into
/// the file or into `storage`. Fails if the file is empty or binary.
std::string_view decode_text(const InputFile& file, std::string& storage);

/// The first `most` bytes of a file, to tell its format by: as UTF-8 if its mark or `encoding`
/// spells ASCII in another way, and else as they are.
std::string decode_head(const InputFile& file, std::size_t most = std::string_view::npos);

}  // namespace skelkern
