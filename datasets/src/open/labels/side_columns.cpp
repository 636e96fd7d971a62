#include "open/labels/side_columns.hpp"

#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "codecs/text/cells.hpp"
#include "codecs/text/words.hpp"
#include "formats/tables/roles.hpp"

namespace skelkern {
namespace {

bool is_file_heading(std::string_view letters) {
  return letters.starts_with("file") || letters.ends_with("filename") ||
         letters.ends_with("path") || (letters.ends_with("file") && !letters.ends_with("profile"));
}

int file_column(const std::vector<std::string>& headings, const ColumnRoles& roles,
                const std::vector<std::string>& choices) {
  const int clip = roles.find(Role::clip);
  for (const auto& choice : choices) {
    if (meaning_of(choice.substr(0, choice.find('='))).role == Role::clip) return clip;
  }
  int likely = roles.find(Role::recording);
  for (int column = 0; column < std::ssize(headings); ++column) {
    if (roles[column].role != Role::none && roles[column].role != Role::clip) continue;
    const auto letters = letters_of(headings[column]);
    if (is_file_heading(letters)) return column;
    if (likely < 0 && is_one_of(letters, "name id folder source")) likely = column;
  }
  return clip < 0 ? likely : clip;
}

std::vector<std::string> choices_among(const std::vector<std::string>& headings,
                                       std::vector<std::string> choices) {
  std::erase_if(choices, [&](const std::string& choice) {
    const auto name = letters_of(choice.substr(choice.find('=') + 1));
    return name.empty() || std::ranges::count(headings, name, letters_of) == 0;
  });
  return choices;
}

}  // namespace

SideColumns find_side_columns(Lines& lines, std::vector<std::string>& choices) {
  Cells cells;
  while (const auto row = next_row(lines)) {
    const char separator = separator_of(*row);
    cells.split(*row, separator);
    std::vector<std::string> headings(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) headings[i] = cells[i];
    const auto own = choices_among(headings, choices);
    const ColumnRoles roles(headings, own);
    SideColumns found{separator,
                      cells.size(),
                      file_column(headings, roles, own),
                      roles.find(Role::label),
                      std::max(roles.find(Role::subject), roles.find(Role::person)),
                      roles.find(Role::start),
                      roles.find(Role::end)};
    if (std::max(found.label, found.subject) < 0 || std::max(found.file, found.start) < 0) continue;
    if ((found.start < 0) != (found.end < 0))
      lines.fail("expected both a start and an end column, or neither");
    if (found.start >= 0) found.seconds = roles[found.start].seconds;
    const std::set<int> used{found.file, found.label, found.subject, found.start, found.end};
    for (int column = 0; column < std::ssize(headings); ++column) {
      if (!used.contains(column) && roles[column].role != Role::skip)
        found.unused.push_back(headings[column]);
    }
    for (const auto& choice : own) std::erase(choices, choice);
    return found;
  }
  fail(
      "{}: no header was found; expected columns such as file,label,subject or "
      "file,label,start,end, or ‹columns=ROLE=NAME› to name them",
      lines.file().shown());
}

}  // namespace skelkern
