#include "codecs/text/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

using namespace std::string_view_literals;

constexpr std::array<std::pair<std::string_view, const char*>, 5> byte_order_marks{
    {{"\xef\xbb\xbf"sv, "UTF-8"},
     {"\xff\xfe\0\0"sv, "UTF-32LE"},
     {"\0\0\xfe\xff"sv, "UTF-32BE"},
     {"\xff\xfe"sv, "UTF-16LE"},
     {"\xfe\xff"sv, "UTF-16BE"}}};

// Removes a mark from the bytes, and returns the encoding that it stands for, or else `unmarked`.
std::string take_mark(std::string_view& bytes, const std::string& unmarked) {
  for (const auto& [mark, encoding] : byte_order_marks) {
    if (!bytes.starts_with(mark)) continue;
    bytes.remove_prefix(mark.size());
    return encoding;
  }
  return unmarked;
}

// Appends as much as can be converted; false if that is not all.
bool convert_text(std::string_view bytes, const std::string& from, std::string& text) {
  auto* const opened = iconv_open("UTF-8", from.empty() ? "UTF-8" : from.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    fail<UsageError>(
        "‹encoding› is {}; expected a name that `iconv --list` gives, such as cp1252 or gbk",
        excerpt(from));
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  char* source = const_cast<char*>(bytes.data());
  std::size_t unread = bytes.size();
  std::array<char, 1U << 14> block{};
  for (bool more = true; more;) {
    char* target = block.data();
    std::size_t room = block.size();
    const bool last = unread == 0;  // with no source, iconv gives up the letter that it held back
    const auto result = iconv(opened, last ? nullptr : &source, &unread, &target, &room);
    more = !last && (result != static_cast<std::size_t>(-1) || errno == E2BIG);
    text.append(block.data(), target);
  }
  return unread == 0;
}

bool has_nul(std::string_view bytes) { return bytes.find('\0') != std::string_view::npos; }

std::string place_after(const InputFile& file, std::string_view read) {
  return fmt::format("{}:{}", file.shown(), std::count(read.begin(), read.end(), '\n') + 1);
}

void refuse_binary(const InputFile& file, std::string_view text) {
  if (!has_nul(text)) return;
  if (text.starts_with("PK\3\4")) {
    fail("{}: this is a zip archive or a workbook; expected text. Save a workbook as CSV",
         file.shown());
  }
  fail(
      "{}: NUL bytes; expected text. The file is binary or damaged, or else UTF-16 with no mark, "
      "which ‹encoding=utf-16le› or utf-16be reads",
      place_after(file, text.substr(0, text.find('\0'))));
}

}  // namespace

void check_encoding(const std::string& name) {
  if (std::string nothing; !name.empty()) convert_text("", name, nothing);
}

bool keeps_ascii(const std::string& encoding) {
  std::string text;
  return encoding.empty() || (convert_text("ab", encoding, text) && text == "ab");
}

std::optional<std::string> as_utf8(std::string_view bytes, const std::string& encoding) {
  if (std::string text; !encoding.empty() && keeps_ascii(encoding) &&
                        convert_text(bytes, encoding, text) && !stays_utf8(bytes, text))
    return text;
  return is_utf8(bytes) ? std::optional<std::string>(bytes) : std::nullopt;
}

bool stays_utf8(std::string_view bytes, std::string_view converted) {
  return !has_nul(bytes) && is_utf8(bytes) && letters_in(bytes) < letters_in(converted);
}

void fail_to_decode(std::string_view where, std::string_view what, const std::string& encoding) {
  fail("{}: {} is not {}; say what it is with ‹encoding=NAME›, such as cp1252, cp1251 or gbk",
       where, what, encoding.empty() ? "UTF-8" : encoding + ", or is damaged");
}

std::string_view decode_text(const InputFile& file, std::string& storage) {
  std::string_view text = file.bytes;
  const std::string encoding = take_mark(text, file.encoding);
  const bool marked = text.size() < file.bytes.size();
  const bool is_plain = !has_nul(text) && is_utf8(text);
  if (!is_plain && encoding.empty()) refuse_binary(file, text);
  if (!is_plain ||
      (marked ? encoding != "UTF-8"
              : !encoding.empty() && keeps_ascii(encoding) && letters_in(text) < text.size())) {
    const bool whole = convert_text(text, encoding, storage);
    if (marked && !whole) {
      fail("{}: broken {} text; the file is damaged or cut off", place_after(file, storage),
           encoding);
    }
    if (!whole && !is_plain) fail_to_decode(place_after(file, storage), "the text", encoding);
    if (whole && (marked || !stays_utf8(text, storage))) text = storage;
    refuse_binary(file, text);
  }
  if (trimmed(text).empty()) fail("{}: the file is empty", file.shown());
  return text;
}

std::string from_utf32(std::string_view bytes, bool big_endian) {
  std::string text;
  convert_text(bytes, big_endian ? "UTF-32BE" : "UTF-32LE", text);
  return text;
}

std::string decode_head(const InputFile& file, std::size_t most) {
  std::string_view bytes = file.bytes.substr(0, most);
  const std::string encoding = take_mark(bytes, file.encoding);
  if (keeps_ascii(encoding)) return std::string(bytes);
  std::string text;
  convert_text(bytes, encoding, text);
  return text;
}

}  // namespace skelkern
