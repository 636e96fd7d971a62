#include "open/labels/path_pattern.hpp"

#include "base/fail.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {

struct PathPattern::Attempt {
  std::string_view path{};
  std::vector<bool> tried{};  // tokens × places, which keeps many stars from taking for ever
  Fields fields{};
};

PathPattern::PathPattern(std::string_view pattern) {
  constexpr std::size_t longest = 500;  // matching goes one call deeper for each letter
  if (pattern.size() > longest)
    fail<UsageError>("‹pattern› has {} bytes; the limit is {}", pattern.size(), longest);
  for (auto rest = pattern; !rest.empty();) {
    std::size_t length = 1;
    if (rest[0] == '{') {
      length = rest.find('}') + 1;
      const auto name = rest.substr(0, length);
      auto field = name == "{label}"       ? &Fields::label
                   : name == "{subject}"   ? &Fields::subject
                   : name == "{recording}" ? &Fields::recording
                                           : nullptr;
      if (field == nullptr) {
        fail<UsageError>("‹pattern› has {}; expected {{label}}, {{subject}}, {{recording}} or *",
                         excerpt(name.empty() ? rest : name));
      }
      tokens_.push_back({.least = 1, .field = field});
    } else if (rest[0] == '*') {
      length = rest.starts_with("**") ? 2 : 1;
      tokens_.push_back({.crosses_folders = length == 2});
    } else {
      tokens_.push_back(rest[0] == '?' ? Token{.least = 1, .most = 1} : Token{.letter = rest[0]});
    }
    rest.remove_prefix(length);
  }
}

bool PathPattern::fits(Attempt& attempt, std::size_t token, std::size_t at) const {
  const auto rest = attempt.path.substr(at);
  if (token == tokens_.size()) return rest.empty();
  auto tried = attempt.tried[token * (attempt.path.size() + 1) + at];
  if (tried) return false;
  tried = true;
  const Token& wanted = tokens_[token];
  if (wanted.letter != 0) {
    return lower_case(rest.substr(0, 1)) == lower_case({&wanted.letter, 1}) &&
           fits(attempt, token + 1, at + 1);
  }
  const auto room = wanted.crosses_folders ? rest.size() : rest.substr(0, rest.find('/')).size();
  for (auto length = wanted.least; length <= std::min(room, wanted.most); ++length) {
    const bool splits_letter = length < rest.size() && (rest[length] & 0xc0) == 0x80;
    if (splits_letter || !fits(attempt, token + 1, at + length)) continue;
    if (wanted.field != nullptr) attempt.fields.*wanted.field = rest.substr(0, length);
    return true;
  }
  return false;
}

std::optional<PathPattern::Fields> PathPattern::match(std::string_view path) const {
  Attempt attempt{path, std::vector<bool>(tokens_.size() * (path.size() + 1))};
  for (std::size_t start = path.size(); start-- > 0;) {
    if ((start == 0 || path[start - 1] == '/') && fits(attempt, 0, start)) return attempt.fields;
  }
  return std::nullopt;
}

}  // namespace skelkern
