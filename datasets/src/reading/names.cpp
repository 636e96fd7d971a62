#include "reading/names.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

// `1.0` gives `1`, as a data frame writes whole numbers so once their column has a gap.
std::string_view without_zero_fraction(std::string_view text) {
  const auto point = text.find_first_not_of("0123456789");
  const bool whole = point != 0 && point != std::string_view::npos && text[point] == '.' &&
                     text.find_first_not_of('0', point + 1) == std::string_view::npos;
  return whole ? text.substr(0, point) : text;
}

}  // namespace

std::string cut_name(std::string_view whole, std::int64_t first, std::int64_t last) {
  const auto uncut = recording_in_name(whole);
  return fmt::format("{}@{}-{}", uncut.empty() ? whole : uncut, first, last);
}

std::string_view recording_in_name(std::string_view name) {
  const auto mark = name.rfind('@');
  if (mark == std::string_view::npos) return {};
  const auto range = name.substr(mark + 1);
  const bool is_range = range.find_first_not_of("0123456789-") == std::string_view::npos &&
                        range.find('-', 1) != std::string_view::npos;
  return name.substr(0, is_range ? mark : 0);
}

std::optional<std::pair<double, double>> range_in_name(std::string_view name) {
  if (recording_in_name(name).empty()) return std::nullopt;
  const auto range = name.substr(name.rfind('@') + 1);
  const auto dash = range.find('-', 1);
  const auto first = number_in(range.substr(0, dash));
  const auto last = number_in(range.substr(dash + 1));
  return first && last ? std::optional(std::pair(*first, *last)) : std::nullopt;
}

// The case of a lone letter may be what tells two classes apart.
std::string plain_label(std::string_view label) {
  label = without_zero_fraction(trimmed(label));
  return letters_in(label) == 1 ? std::string(label) : folded(label);
}

std::string plain_subject(std::string_view subject) {
  std::string plain = folded(without_zero_fraction(trimmed(subject)));
  const auto number = plain.find_last_not_of("0123456789") + 1;
  const bool alone = plain.find_first_of("0123456789") == number;
  while (alone && number + 1 < plain.size() && plain[number] == '0') plain.erase(number, 1);
  return plain;
}

int place_among(std::vector<std::string>& names, const std::string& name) {
  const auto place = std::ranges::find(names, name) - names.begin();
  if (place == std::ssize(names)) names.push_back(name);
  return static_cast<int>(place);
}

}  // namespace skelkern
