#include "codecs/text/words.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/unicode.hpp"

namespace skelkern {
namespace {

bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }
char lowered(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::transform(lower.begin(), lower.end(), lower.begin(), lowered);
  return lower;
}

std::string letters_of(std::string_view text) {
  std::string letters = lower_case(composed(text));
  std::erase_if(letters, [](char c) {
    return (c & 0x80) == 0 && !is_decimal_digit(c) && (c < 'a' || c > 'z');
  });
  return letters;
}

std::string_view take_word(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  const auto word = text.substr(0, std::find_if(text.begin(), text.end(), is_blank) - text.begin());
  text.remove_prefix(word.size());
  return word;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (true) {
    const auto end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

bool is_one_of(std::string_view word, std::string_view words) {
  for (auto next = take_word(words); !next.empty(); next = take_word(words)) {
    if (next == word) return true;
  }
  return false;
}

std::optional<double> number_in(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  if (word.empty()) return std::nullopt;
  double value = 0;
  const auto* end = word.data() + word.size();
  const auto [stop, problem] = fast_float::from_chars(word.data(), end, value);
  if (problem != std::errc()) return std::nullopt;
  // Older Visual C++, in which many Kinect recorders were written, prints NaN as -1.#IND00.
  const std::string_view rest(stop, end);
  if (rest.starts_with("#IND") || rest.starts_with("#QNAN")) return NAN;
  if (!rest.empty()) return std::nullopt;
  return value;
}

bool has_shape(std::string_view text, std::string_view shape) {
  return std::equal(text.begin(), text.end(), shape.begin(), shape.end(), [](char c, char wanted) {
    return wanted == '#' ? is_decimal_digit(c) : lowered(c) == lowered(wanted);
  });
}

std::string excerpt(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 40);
  while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) --length;
  std::string shown(text.substr(0, length));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return '"' + shown + (length < text.size() ? "…\"" : "\"");
}

std::string shell_word(std::string_view path) {
  std::string word = path.starts_with('-') ? "./" : "";
  for (const char c : path) word += c == '\'' ? "'\\''" : std::string(1, c);
  const bool plain = std::ranges::all_of(path, [](unsigned char c) {
    return (c < 128 && std::isalnum(c) != 0) || c == '/' || c == '.' || c == '_' || c == '-';
  });
  return plain ? word : '\'' + word + '\'';
}

}  // namespace skelkern
