#include "text/json_nan.hpp"

namespace skelkern {

std::string as_strict_json(std::string_view text) {
  std::string strict;
  strict.reserve(text.size());
  for (bool quoted = false; !text.empty();) {
    if (!quoted && text.starts_with("NaN")) {
      strict += "null";
      text.remove_prefix(3);
      continue;
    }
    if (!quoted && text.starts_with("Infinity")) {
      strict += "1e38";
      text.remove_prefix(8);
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
