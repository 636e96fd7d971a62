#include "codecs/text/json_nan.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace skelkern {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> loose_numbers{
    {{"NaN", "null"}, {"nan", "null"}, {"-nan", "null"}, {"Infinity", "1e38"}, {"inf", "1e38"}}};

}  // namespace

bool may_have_loose_numbers(std::string_view text) {
  return std::ranges::any_of(loose_numbers, [&](const auto& entry) {
    return text.find(entry.first) != std::string_view::npos;
  });
}

std::string as_strict_json(std::string_view text) {
  std::string strict;
  strict.reserve(text.size());
  for (bool quoted = false; !text.empty();) {
    const auto* word =
        quoted ? loose_numbers.end() : std::ranges::find_if(loose_numbers, [&](const auto& entry) {
          return text.starts_with(entry.first);
        });
    if (word != loose_numbers.end()) {
      strict += word->second;
      text.remove_prefix(word->first.size());
      continue;
    }
    if (text[0] == '"') quoted = !quoted;
    const auto piece = text.substr(0, text[0] == '\\' ? 2 : 1);
    strict += piece;
    text.remove_prefix(piece.size());
  }
  return strict;
}

}  // namespace skelkern
