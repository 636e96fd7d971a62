#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "skelkern/layout.hpp"

namespace skelkern {
namespace {

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_numeral(char c) { return c >= '0' && c <= '9'; }
bool is_separator(char c) {
  return (c & 0x80) == 0 && !is_upper(c) && !is_lower(c) && !is_numeral(c);
}

// At "aB", at the "Bc" of "ABc", and between letters and digits.
bool starts_word(std::string_view name, std::size_t at) {
  if (at == 0 || is_separator(name[at - 1])) return true;
  const char before = name[at - 1];
  if (is_numeral(before) != is_numeral(name[at])) return true;
  return is_upper(name[at]) &&
         (is_lower(before) || (at + 1 < name.size() && is_lower(name[at + 1])));
}

std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (is_separator(name[at])) continue;
    if (starts_word(name, at)) words.emplace_back();
    words.back() += is_upper(name[at]) ? static_cast<char>(name[at] - 'A' + 'a') : name[at];
  }
  return words;
}

// Removes the side from the words, and returns it. A lone letter counts unless a number follows,
// as in `L0`, a landmark.
std::string take_side(std::vector<std::string>& words) {
  for (const std::string side : {"left", "right"}) {
    for (auto word = words.begin(); word != words.end(); ++word) {
      const bool numbered = word == words.begin() && words.size() == 2 && is_numeral(words[1][0]);
      if (words.size() > 1 && (*word == side || (*word == side.substr(0, 1) && !numbered))) {
        words.erase(word);
        return side;
      }
      if (word->size() < side.size() + 3) continue;
      if (word->starts_with(side) || word->ends_with(side)) {
        word->erase(word->starts_with(side) ? 0 : word->size() - side.size(), side.size());
        return side;
      }
    }
  }
  return {};
}

std::string without_underscores(std::string name) {
  std::erase(name, '_');
  return name;
}

}  // namespace

std::string canonical_joint_name(std::string_view name) {
  auto words = words_of(composed(name));
  if (auto side = take_side(words); !side.empty()) words.push_back(std::move(side));
  return joined(words, "_");
}

std::optional<int> Layout::find(std::string_view joint) const {
  const std::string name = canonical_joint_name(joint);
  auto found = std::find(joints.begin(), joints.end(), name);
  if (found == joints.end()) {  // `HIPCENTER` shows no words
    found = std::find_if(joints.begin(), joints.end(),
                         [letters = without_underscores(name)](const auto& own) {
                           return without_underscores(own) == letters;
                         });
  }
  if (found == joints.end()) return std::nullopt;
  return static_cast<int>(found - joints.begin());
}

}  // namespace skelkern
