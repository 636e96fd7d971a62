#include "formats/tables/roles.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {

ColumnRoles::ColumnRoles(const std::vector<std::string>& headings,
                         const std::vector<std::string>& choices) {
  meanings_.reserve(headings.size());
  const bool headed = std::ranges::count(headings, "") < std::ssize(headings);
  for (const auto& heading : headings)
    meanings_.push_back(headed ? meaning_of(heading) : ColumnMeaning{});
  std::vector<std::pair<std::size_t, ColumnMeaning>> chosen;
  for (const auto& choice : choices) {
    const auto equals = choice.find('=');
    const auto meaning = meaning_of(choice.substr(0, equals));
    if (equals == std::string::npos || equals == 0 || meaning.role == Role::none) {
      fail<UsageError>(
          "‹columns› is {}; expected ROLE=NAME, with a role of label, subject, clip, "
          "recording, frame, time, time_ms, body, joint, hand or skip",
          excerpt(choice));
    }
    const bool optional = choice.ends_with('?');
    const auto name = choice.substr(equals + 1, choice.size() - equals - (optional ? 2 : 1));
    const auto is_named = [&](const std::string& heading) {
      return !heading.empty() && letters_of(heading) == letters_of(name);
    };
    std::size_t column = std::ranges::find_if(headings, is_named) - headings.begin();
    const auto number = number_in(name).value_or(0);
    if (column == headings.size() && number >= 1 &&
        number <= static_cast<double>(headings.size())) {
      column = static_cast<std::size_t>(number) - 1;
    }
    if (column == headings.size()) {
      if (!optional) unmet_ = choice;
      continue;
    }
    for (auto& other : meanings_) {
      if (other.role == meaning.role) other.role = Role::skip;
    }
    chosen.emplace_back(column, meaning);
  }
  for (const auto& [column, meaning] : chosen) meanings_[column] = meaning;
  const auto is_label = [](const auto& choice) { return choice.second.role == Role::label; };
  if (std::ranges::any_of(chosen, is_label) && all(Role::label).size() > 1)
    flags_ = all(Role::label);
}

std::vector<int> ColumnRoles::all(Role role) const {
  std::vector<int> columns;
  for (std::size_t column = 0; column < meanings_.size(); ++column) {
    if (meanings_[column].role == role) columns.push_back(static_cast<int>(column));
  }
  std::ranges::stable_sort(columns, {}, [&](int column) { return meanings_[column].rank; });
  return columns;
}

int ColumnRoles::find(Role role) const {
  const auto columns = all(role);
  return columns.empty() ? -1 : columns.front();
}

std::vector<std::string> raised_flags(const Cells& row, std::span<const int> flags,
                                      const std::vector<std::string>& headings) {
  std::vector<std::string> raised;
  for (const int column : flags) {
    const auto flag = flag_in(row[column]);
    if (!flag) {
      fail("{} is {}; expected 0 or 1, as each class has a column of its own", headings[column],
           excerpt(row[column]));
    }
    if (*flag && letters_of(headings[column]) != "background") raised.push_back(headings[column]);
  }
  return raised;
}

}  // namespace skelkern
