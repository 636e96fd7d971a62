#include "text/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>

#include "base/fail.hpp"
#include "text/words.hpp"

namespace skelkern {
namespace {

using namespace std::string_view_literals;

struct Encoding {
  std::string_view mark{};
  const char* name = nullptr;  // null for bytes that may be UTF-8
};

constexpr std::array<Encoding, 5> marked_encodings{{{"\xef\xbb\xbf"sv, nullptr},
                                                    {"\xff\xfe\0\0"sv, "UTF-32LE"},
                                                    {"\0\0\xfe\xff"sv, "UTF-32BE"},
                                                    {"\xff\xfe"sv, "UTF-16LE"},
                                                    {"\xfe\xff"sv, "UTF-16BE"}}};

Encoding encoding_of(std::string_view bytes) {
  for (const auto& encoding : marked_encodings) {
    if (bytes.starts_with(encoding.mark)) return encoding;
  }
  // Without a mark, UTF-16 shows as NUL in every other byte.
  const auto head = bytes.substr(0, 256);
  std::array<std::size_t, 2> nuls{};
  for (std::size_t i = 0; i < head.size(); ++i) nuls[i % 2] += head[i] == '\0' ? 1 : 0;
  if (nuls[0] == 0 && nuls[1] > head.size() / 3) return {{}, "UTF-16LE"};
  if (nuls[1] == 0 && nuls[0] > head.size() / 3) return {{}, "UTF-16BE"};
  return {};
}

// Converts as much as it can; false if that is not all.
bool convert_text(std::string_view bytes, const char* from, std::string& text) {
  auto* const converter = iconv_open("UTF-8", from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) fail("this system cannot read {}", from);
  char* source = const_cast<char*>(bytes.data());
  std::size_t unread = bytes.size();
  std::array<char, 1U << 14> block{};
  for (bool more = true; more && unread > 0;) {
    char* target = block.data();
    std::size_t room = block.size();
    more = iconv(converter, &source, &unread, &target, &room) == 0 || errno == E2BIG;
    text.append(block.data(), target);
  }
  iconv_close(converter);
  return unread == 0;
}

// The length of the run of ASCII at the start, or a little less.
std::size_t ascii_run(std::string_view bytes) {
  std::array<std::uint64_t, 4> words{};
  std::size_t at = 0;
  for (; at + sizeof words <= bytes.size(); at += sizeof words) {
    std::memcpy(words.data(), bytes.data() + at, sizeof words);
    if (((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080) != 0) break;
  }
  return at;
}

// The length of the character at the start, or 0 if it is malformed.
std::size_t utf8_length(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  if (lead < 0x80) return 1;
  const std::size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (lead < 0xc2 || lead > 0xf4 || length > bytes.size()) return 0;
  std::uint32_t code = lead & (0x7fU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if ((bytes[i] & 0xc0) != 0x80) return 0;
    code = (code << 6) | (bytes[i] & 0x3f);
  }
  const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  return overlong || code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? 0 : length;
}

bool is_utf8(std::string_view bytes) {
  while (true) {
    bytes.remove_prefix(ascii_run(bytes));
    if (bytes.empty()) return true;
    const auto length = utf8_length(bytes);
    if (length == 0) return false;
    bytes.remove_prefix(length);
  }
}

std::string from_legacy(std::string_view bytes) {
  std::string text;
  if (convert_text(bytes, "WINDOWS-1252", text)) return text;
  text.clear();
  convert_text(bytes, "ISO-8859-1", text);  // which gives every byte a meaning
  return text;
}

void refuse_binary(const InputFile& file, std::string_view text) {
  const auto nul = text.find('\0');
  if (nul == std::string_view::npos) return;
  if (text.starts_with("PK\3\4")) {
    fail("{}: this is a zip archive or a workbook; expected text. Save a workbook as CSV",
         file.shown());
  }
  fail("{}:{}: NUL bytes; expected text. The file is binary, or damaged", file.shown(),
       std::count(text.begin(), text.begin() + nul, '\n') + 1);
}

}  // namespace

std::string_view decode_text(const InputFile& file, std::string& storage) {
  const Encoding encoding = encoding_of(file.bytes);
  std::string_view text = file.bytes.substr(encoding.mark.size());
  if (encoding.name != nullptr) {
    if (!convert_text(text, encoding.name, storage)) {
      fail("{}: broken {} text; the file is damaged or cut off", file.shown(), encoding.name);
    }
    text = storage;
  }
  refuse_binary(file, text);
  if (!is_utf8(text)) text = storage = from_legacy(text);
  if (trimmed(text).empty()) fail("{}: the file is empty", file.shown());
  return text;
}

std::string decode_head(std::string_view bytes) {
  const Encoding encoding = encoding_of(bytes);
  bytes.remove_prefix(encoding.mark.size());
  if (encoding.name == nullptr) return std::string(bytes);
  std::string text;
  convert_text(bytes, encoding.name, text);
  return text;
}

std::string as_utf8(std::string_view text) {
  return is_utf8(text) ? std::string(text) : from_legacy(text);
}

bool is_legacy_text(std::string_view bytes) {
  return encoding_of(bytes).name == nullptr && !is_utf8(bytes);
}

}  // namespace skelkern
