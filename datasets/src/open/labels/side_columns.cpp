#include "open/labels/side_columns.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/cells.hpp"
#include "codecs/text/clock.hpp"
#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"
#include "formats/tables/columns.hpp"
#include "open/labels/side_key.hpp"

namespace skelkern {
namespace {

// The first rows below a header, which show what its headings leave open.
class SideSample {
 public:
  SideSample(std::span<const std::string_view> rows, char separator) : rows_(rows.size()) {
    for (std::size_t row = 0; row < rows.size(); ++row) rows_[row].split(rows[row], separator);
  }

  std::ptrdiff_t size() const { return std::ssize(rows_); }
  std::string_view first(int column) const { return rows_.empty() ? "" : rows_[0][column]; }

  template <class Test>
  std::ptrdiff_t count(int column, const Test& test) const {
    return std::ranges::count_if(rows_, [&](const Cells& row) { return test(row[column]); });
  }
  template <class Test>
  bool all(int column, const Test& test) const {
    return size() > 0 && count(column, test) == size();
  }

  bool has_words(int column) const {
    return std::ranges::any_of(rows_, [&](const Cells& row) {
      return !row.number(column) && !clock_seconds(row[column]);
    });
  }

  bool counts_rows(int column) const {
    const auto skips = [&](const Cells& a, const Cells& b) {
      return a.number(column).value_or(NAN) + 1 != b.number(column);
    };
    return size() > 1 && std::ranges::adjacent_find(rows_, skips) == rows_.end();
  }

 private:
  std::vector<Cells> rows_;
};

bool is_file_heading(std::string_view letters) {
  if (letters.starts_with("imagefilepath")) return false;  // BORIS's, beside the video's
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

// BORIS has a row for each START and each STOP. Beside a file's label, a clock is a date or a
// length, unless the file has row after row.
void find_moments(SideColumns& found, const ColumnRoles& roles, const SideSample& sample) {
  constexpr int fewest_frames = 8;
  const auto is_event = [](std::string_view cell) {
    return is_one_of(lower_case(cell), "start stop point");
  };
  for (int column = 0; column < std::ssize(found.headings); ++column) {
    if (column != found.label && sample.all(column, is_event)) found.event = column;
  }
  if (found.start >= 0) return;
  int moment = roles.has(Role::frame) ? roles.find(Role::frame) : roles.find(Role::time);
  if (moment < 0 && roles[0].role == Role::skip && sample.counts_rows(0)) moment = 0;
  const auto is_first_file = [&](std::string_view cell) {
    return cell == sample.first(found.file);
  };
  if (moment < 0 || sample.first(moment).empty() ||
      (found.event < 0 && found.file >= 0 &&
       sample.count(found.file, is_first_file) < fewest_frames)) {
    found.event = -1;
    return;
  }
  found.moment = moment;
  found.timed = roles[moment].role == Role::time;
  found.seconds = found.timed ? roles[moment].seconds : -1;
}

// It must be in the unit of the start.
void find_duration(SideColumns& found, const ColumnRoles& roles) {
  constexpr std::string_view word = "duration";
  for (int column = 0; column < std::ssize(found.headings); ++column) {
    const auto letters = letters_of(found.headings[column]);
    if (!letters.starts_with(word)) continue;
    const auto as_start = meaning_of("start" + letters.substr(word.size()));
    if (letters == word ||
        (as_start.role == Role::start && as_start.seconds == roles[found.start].seconds))
      found.end = column;
  }
  found.end_is_duration = found.end >= 0;
}

void find_flags(SideColumns& found, const ColumnRoles& roles, const SideSample& sample) {
  found.flags = roles.flags();
  const bool of_frames = found.moment >= 0 || std::max(found.file, found.start) < 0;
  if (!found.flags.empty()) found.label = -1;
  if (!found.flags.empty() || found.label >= 0 || (found.subject >= 0 && !of_frames)) return;
  const auto is_flag = [&](std::string_view cell) {
    return (of_frames || !cell.empty()) && (flag_in(cell) || cell == unreviewed_flag);
  };
  for (int column = 0; column < std::ssize(found.headings); ++column) {
    if (roles[column].role == Role::none && sample.all(column, is_flag))
      found.flags.push_back(column);
  }
  if (found.flags.size() < 2 && found.moment < 0) found.flags.clear();
}

// A table of times alone takes its labels from elsewhere, so none of its columns may hold them.
void list_unused(SideColumns& found, const ColumnRoles& roles, const SideSample& sample,
                 const std::string& shown) {
  std::set<int> used{found.file, found.label,  found.subject, found.start,
                     found.end,  found.moment, found.event,   found.rate};
  used.insert(found.flags.begin(), found.flags.end());
  for (int column = 0; column < std::ssize(found.headings); ++column) {
    const auto& heading = found.headings[column];
    const Role role = roles[column].role;
    if (used.contains(column) || role == Role::skip || role == Role::start || role == Role::end ||
        (found.start >= 0 && letters_of(heading).starts_with("duration")))
      continue;
    if (std::max(found.label, found.subject) < 0 && found.flags.empty() &&
        !is_file_heading(letters_of(heading)) && (sample.has_words(column) || role == Role::none)) {
      fail(
          "{0}: no column is headed as the label; give ‹columns=label={1}› if that one holds it, "
          "or else ‹columns=skip={1}›",
          shown, heading);
    }
    found.unused.push_back(heading);
  }
}

std::optional<SideColumns> headed_side_columns(std::span<const std::string_view> rows,
                                               std::vector<std::string>& choices,
                                               const std::string& shown) {
  SideColumns found{.separator = separator_of(rows[0])};
  Cells cells;
  cells.split(rows[0], found.separator);
  check_limit(shown, cells.size(), limits::columns, "columns");
  for (std::size_t i = 0; i < cells.size(); ++i) found.headings.emplace_back(cells[i]);
  const auto own = choices_among(found.headings, choices);
  const ColumnRoles roles(found.headings, own);
  found.file = file_column(found.headings, roles, own);
  found.label = roles.find(Role::label);
  found.subject = std::max(roles.find(Role::subject), roles.find(Role::person));
  found.start = roles.find(Role::start);
  found.end = roles.find(Role::end);
  if (found.start >= 0 && found.end < 0) find_duration(found, roles);
  const SideSample sample(rows.subspan(1), found.separator);
  if (found.file < 0 && found.label >= 0 && sample.all(found.label, names_a_file))
    std::swap(found.file, found.label);
  find_moments(found, roles, sample);
  find_flags(found, roles, sample);
  found.counts_rows = std::max({found.file, found.start, found.moment}) < 0 &&
                      found.flags.size() > 1 && !sample.first(found.flags[0]).empty();
  const bool says_what = std::max(found.label, found.subject) >= 0 || !found.flags.empty();
  if (says_what ? std::max({found.file, found.start, found.moment}) < 0 && !found.counts_rows
                : std::min(found.start, found.end) < 0)
    return std::nullopt;
  if (found.start >= 0) found.seconds = roles[found.start].seconds;
  if (found.counts_rows) found.seconds = -1;
  for (int column = 0; column < std::ssize(found.headings); ++column) {
    const auto letters = letters_of(found.headings[column]);
    if (is_one_of(letters, "fps fpsframes framerate")) found.rate = column;
    if (is_one_of(letters, "begintimessmsec begintimemsec begintimehhmmssms"))
      found.has_other_tiers = true;
  }
  list_unused(found, roles, sample, shown);
  for (const auto& choice : own) std::erase(choices, choice);
  return found;
}

// ELAN writes tier, participant, begin, end, duration, label and file, each time in as many forms
// as were ticked. Audacity and others write begin, end and label.
std::optional<SideColumns> bare_side_columns(std::string_view row,
                                             std::vector<std::string>& choices) {
  SideColumns found{.separator = separator_of(row)};
  Cells cells;
  cells.split(row, found.separator);
  const auto seconds = [&](int column) {
    return clock_seconds(cells[column]).value_or(cells.number(column).value_or(NAN));
  };
  const int width = static_cast<int>(cells.filled());
  found.label = width - 1;
  while (found.label > 0 && names_a_file(cells[found.label])) found.file = found.label--;
  found.start = 0;
  while (found.start < found.label && std::isnan(seconds(found.start))) ++found.start;
  const int times = found.label - found.start;
  for (int column = found.start; column < found.label; ++column) {
    if (std::isnan(seconds(column))) return std::nullopt;
  }
  const bool has_duration = times > 0 && times % 3 == 0 &&
                            std::abs(seconds(found.start) + seconds(found.start + times / 3 * 2) -
                                     seconds(found.start + times / 3)) < 0.0025;
  const bool is_tiered = found.start == 1 || found.start == 2;
  if (times < 2 || (!has_duration && times % 2 != 0) ||
      (is_tiered ? names_a_file(cells[0]) ||
                       !(has_duration || clock_seconds(cells[found.start]) || found.start == 2)
                 : found.start != 0 || times > 3))
    return std::nullopt;
  found.end = found.start + times / (has_duration ? 3 : 2);
  found.headings.resize(cells.size());
  if (!is_tiered) return found;
  found.tier = 0;
  found.has_other_tiers = true;
  const bool is_whole = cells[found.start].find_first_of(":.,") == std::string_view::npos &&
                        cells[found.end].find_first_of(":.,") == std::string_view::npos;
  found.seconds = is_whole ? 1e-3 : 1;
  std::erase_if(choices, [&](const std::string& choice) {
    const auto equals = choice.find('=');
    if (meaning_of(choice.substr(0, equals)).role != Role::label) return false;
    found.tiers.push_back(letters_of(choice.substr(equals + 1)));
    return true;
  });
  return found;
}

// A title, or an annotation with no text. Below a header that was not understood, the columns could
// be anything.
bool is_no_header(std::string_view row, char separator) {
  Cells cells;
  cells.split(row, separator);
  return cells.filled() < 3 ||
         (cells.filled() < cells.size() &&
          !std::isalpha(static_cast<unsigned char>(cells[cells.filled() - 1].back())));
}

}  // namespace

SideColumns find_side_columns(const InputFile& file, std::vector<std::string>& choices) {
  Lines lines(file);
  std::vector<std::string_view> rows;
  std::vector<std::size_t> numbers;
  while (const auto row = rows.size() < 2 * rows_to_preview ? next_row(lines) : std::nullopt) {
    rows.push_back(*row);
    numbers.push_back(lines.number());
  }
  for (std::size_t row = 0; row < std::min(rows.size(), rows_to_preview); ++row) {
    const auto where = fmt::format("{}:{}", file.shown(), numbers[row]);
    auto found = (row == 0 || is_no_header(rows[row - 1], separator_of(rows[row])))
                     ? bare_side_columns(rows[row], choices)
                     : std::nullopt;
    const bool headed = !found;
    if (headed) found = headed_side_columns(std::span(rows).subspan(row), choices, where);
    if (!found) continue;
    if ((found->start < 0) != (found->end < 0))
      fail(
          "{}: expected both a start and an end column, or neither; a duration must be in the unit "
          "of the start",
          where);
    found->header_rows = row + (headed ? 1 : 0);
    return std::move(*found);
  }
  if (!rows.empty() && meaning_of(trimmed(rows[0])).role == Role::label) {
    fail(
        "{}: it has labels alone; add a column `frame`, or `file` for clips, to say whose they are",
        file.shown());
  }
  fail(
      "{}: no header of labels was found; it starts with {}. Expected columns such as "
      "file,label,subject, file,label,start,end or frame,label, or ‹columns=ROLE=NAME› to name "
      "them",
      file.shown(), excerpt(rows.empty() ? "" : rows[0]));
}

}  // namespace skelkern
