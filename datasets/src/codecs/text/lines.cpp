#include "codecs/text/lines.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "codecs/limits.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

bool is_gap(char c) { return static_cast<unsigned char>(c) <= ' '; }

// A spreadsheet saves a blank row as its separators.
bool is_blank_row(std::string_view line) {
  return std::all_of(line.begin(), line.end(),
                     [](char c) { return is_gap(c) || c == ',' || c == ';' || c == '"'; });
}

// Reads the eight bytes of `1.234567` at once, as the digits 01234567.
bool read_six_places(const char* at, double& value) {
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  word = ((word & ~std::uint64_t{0xffff}) | ((word & 0xff) << 8) | '0') ^ 0x3030303030303030;
  const bool all_digits = ((word | (word + 0x0606060606060606)) & 0xf0f0f0f0f0f0f0f0) == 0;
  word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
  word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
  value = static_cast<double>(static_cast<std::uint32_t>(word * 10'000 + (word >> 32))) / 1e6;
  return std::endian::native == std::endian::little && all_digits && at[1] == '.';
}

// The end of a row of such numbers, with their signs and one blank between them; or null.
const char* read_printed_row(std::string_view text, std::span<double> values) {
  static constexpr std::array signs{1.0, -1.0};
  if (text.size() < 10 * values.size() + 2) return nullptr;
  const char* at = text.data();
  bool sound = true;
  for (double& value : values) {
    if (at != text.data() && *at++ != ' ') return nullptr;
    const int negative = *at == '-' ? 1 : 0;
    sound = read_six_places(at + negative, value) && sound;
    value *= signs[negative];
    at += negative + 8;
  }
  return sound ? at : nullptr;
}

bool read_tidy_numbers(std::string_view line, std::span<double> values) {
  const char* at = line.data();
  const char* end = at + line.size();
  for (double& value : values) {
    while (at != end && is_gap(*at)) ++at;
    if (at == end) return false;
    if (const auto [stop, problem] = fast_float::from_chars(at, end, value);
        problem == std::errc() && (stop == end || is_gap(*stop))) {
      at = stop;
      continue;
    }
    const char* stop = std::find_if(at, end, is_gap);  // a rarer spelling, such as `+1`
    const auto number = number_in({at, stop});
    if (!number) return false;
    value = *number;
    at = stop;
  }
  return std::all_of(at, end, is_gap);
}

// A comma is the decimal mark only where something else parts the numbers.
std::string with_blanks_and_points(std::string_view line) {
  std::string plain(trimmed(line));
  const auto has = [&](std::string_view part) { return plain.find(part) != std::string::npos; };
  const bool decimal_commas =
      !has(".") && !has(", ") && (has(";") || has("\t") || has(" ") || has("\""));
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const bool within_number = i > 0 && !is_gap(plain[i - 1]) && i + 1 < plain.size() &&
                               plain[i + 1] >= '0' && plain[i + 1] <= '9';
    if (plain[i] == ',') plain[i] = decimal_commas && within_number ? '.' : ' ';
    if (plain[i] == ';' || plain[i] == '"') plain[i] = ' ';
  }
  return plain;
}

}  // namespace

Lines::Lines(const InputFile& file) : file_(file) {
  rest_ = decode_text(file, storage_);
  const auto first_return = rest_.substr(0, 1U << 16).find('\r');
  if (first_return != std::string_view::npos &&
      trimmed(rest_).find('\n') == std::string_view::npos) {
    ending_ = '\r';
  }
}

bool Lines::next() {
  while (next_even_if_blank()) {
    if (!is_blank_row(line_)) return true;
  }
  return false;
}

bool Lines::next_even_if_blank() {
  line_ = rest_.substr(0, rest_.find(ending_));
  if (rest_.empty()) return false;
  rest_.remove_prefix(std::min(line_.size() + 1, rest_.size()));
  ++number_;
  if (line_.size() > limits::line_bytes) {
    check_limit(where(), line_.size(), limits::line_bytes, "bytes in one line");
  }
  while (line_.ends_with('\r')) line_.remove_suffix(1);
  return true;
}

void Lines::expect(std::string_view what) {
  if (!next()) fail("the file ends here, and may be cut off; expected {}", what);
}

void Lines::numbers_in(std::string_view part, std::span<double> values,
                       std::string_view what) const {
  if (!read_tidy_numbers(part, values)) untidy_numbers(part, values, what);
}

bool Lines::next_numbers(std::span<double> values, std::string_view what) {
  if (const char* end = read_printed_row(rest_, values)) {
    const char* ending = *end == '\r' ? end + 1 : end;
    if (*ending == '\n') {
      line_ = {rest_.data(), end};
      rest_.remove_prefix(ending + 1 - rest_.data());
      ++number_;
      return true;
    }
  }
  if (!next()) return false;
  numbers(values, what);
  return true;
}

void Lines::untidy_numbers(std::string_view part, std::span<double> values,
                           std::string_view what) const {
  const std::string plain = with_blanks_and_points(part);
  if (read_tidy_numbers(plain, values)) return;
  std::string_view words = plain;
  std::size_t count = 0;
  for (auto word = take_word(words); !word.empty(); word = take_word(words), ++count) {
    if (!number_in(word)) {
      fail("{} is not a number; expected {} numbers ({}){}", excerpt(word), values.size(), what,
           number_ <= 3 && count == 0 ? ". This format has no title or header line" : "");
    }
  }
  fail("{} numbers; expected {} ({}){}", count, values.size(), what,
       count < values.size() && trimmed(rest_).empty() ? ". The file may be cut off" : "");
}

long Lines::whole(double value, long low, long high, std::string_view what) const {
  if (value != std::floor(value) || value < static_cast<double>(low) ||
      value > static_cast<double>(high)) {
    fail("{} is {}; expected a whole number from {} to {}", what, value, low, high);
  }
  return static_cast<long>(value);
}

std::string Lines::where() const { return fmt::format("{}:{}", file_.shown(), number_); }

}  // namespace skelkern
