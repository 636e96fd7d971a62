#include "base/text.hpp"

#include <fmt/core.h>
#include <algorithm>

namespace skelkern {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Removes the number at the start of `text`, and returns it without leading zeros.
std::string_view take_number(std::string_view& text) {
  auto number = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(number.size());
  number.remove_prefix(std::min(number.find_first_not_of('0'), number.size()));
  return number;
}

// The same for a point and the digits after it, which compare as text.
std::string_view take_fraction(std::string_view& text) {
  const auto fraction = text.substr(0, text.find_first_not_of("0123456789", 1));
  text.remove_prefix(fraction.size());
  return fraction;
}

}  // namespace

bool natural_less(std::string_view a, std::string_view b) {
  std::string_view rest_a = a;
  std::string_view rest_b = b;
  while (!rest_a.empty() && !rest_b.empty()) {
    if (is_digit(rest_a[0]) && is_digit(rest_b[0])) {
      const auto x = take_number(rest_a);
      const auto y = take_number(rest_b);
      if (x != y) return x.size() != y.size() ? x.size() < y.size() : x < y;
      if (x.size() != unix_time_digits || !rest_a.starts_with('.') || !rest_b.starts_with('.'))
        continue;
      const auto order = take_fraction(rest_a) <=> take_fraction(rest_b);
      if (std::is_neq(order)) return std::is_lt(order);
    } else if (rest_a[0] != rest_b[0]) {
      return rest_a < rest_b;
    } else {
      rest_a.remove_prefix(1);
      rest_b.remove_prefix(1);
    }
  }
  return rest_a.empty() && rest_b.empty() ? a < b : rest_a.empty();
}

std::vector<std::string> distinct(std::vector<std::string> texts) {
  std::sort(texts.begin(), texts.end());
  texts.erase(std::unique(texts.begin(), texts.end()), texts.end());
  std::sort(texts.begin(), texts.end(), natural_less);
  return texts;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string joined(std::span<const std::string> texts, std::string_view separator) {
  std::string all;
  for (const auto& text : texts) {
    if (&text != texts.data()) all += separator;
    all += text;
  }
  return all;
}

std::string first_few(const std::vector<std::string>& texts, std::size_t most,
                      std::string_view separator) {
  if (texts.size() <= most) return joined(texts, separator);
  return fmt::format("{}{}and {} more", joined(std::span(texts).first(most), separator), separator,
                     texts.size() - most);
}

}  // namespace skelkern
