#include "reading/side_table.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "tables/cells.hpp"
#include "tables/clock.hpp"
#include "tables/roles.hpp"
#include "text/lines.hpp"
#include "text/words.hpp"

namespace skelkern {
namespace {

struct SideColumns {
  char separator = ',';
  std::size_t count = 0;
  int file = -1;
  int label = -1;
  int subject = -1;
  int start = -1;
  int end = -1;
  double seconds = 0;  // as ColumnMeaning has it
  std::vector<std::string> unused{};
};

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
    return name.empty() || std::none_of(headings.begin(), headings.end(), [&](const auto& heading) {
             return letters_of(heading) == name;
           });
  });
  return choices;
}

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
      "file,label,start,end, or --column ROLE=NAME to name them",
      lines.file().shown());
}

// Paths compare without their extension, letter case or kind of slash.
std::string side_key(std::string_view path) {
  auto key = lower_case(path);
  std::replace(key.begin(), key.end(), '\\', '/');
  if (key.starts_with("./")) key.erase(0, 2);
  if (key.ends_with('/')) key.pop_back();
  if (is_one_of(extension_of(key),
                "csv tsv txt npy json bvh trc ts mat h5 skeleton mp4 avi mov mkv webm")) {
    key.resize(without_extension(key).size());
  }
  return key;
}

}  // namespace

SideTable::SideTable(const InputFile& file, std::vector<std::string>& choices)
    : shown_(file.shown()) {
  Lines lines(file);
  const SideColumns columns = find_side_columns(lines, choices);
  unused_ = columns.unused;
  names_files_ = columns.file >= 0;
  in_seconds_ = columns.seconds > 0;
  unit_stated_ = columns.seconds != 0;
  Cells cells;
  const auto moment = [&](int column) {
    const auto clock = clock_seconds(cells[column]);
    const double value = clock ? *clock : cells.number(column).value_or(std::nan(""));
    if (!(std::abs(value) < 1e15))
      lines.fail("{} is not a time or a frame number", excerpt(cells[column]));
    if (!unit_stated_ && (clock || value != std::floor(value))) in_seconds_ = true;
    return !clock && columns.seconds > 0 ? value * columns.seconds : value;
  };
  while (const auto row = next_row(lines)) {
    cells.split(*row, columns.separator);
    if (cells.filled() > columns.count)
      lines.fail("{} cells, but the header has {}", cells.filled(), columns.count);
    Entry entry{lines.where(), std::string(unless_missing(cells.text(columns.label))),
                std::string(unless_missing(cells.text(columns.subject)))};
    if (columns.start >= 0 && !(cells[columns.start].empty() && cells[columns.end].empty())) {
      entry.range = {moment(columns.start), moment(columns.end)};
      if (entry.range->second < entry.range->first) lines.fail("the end comes before the start");
    }
    auto& entries = entries_[side_key(cells.text(columns.file))];
    if (!entries.empty() && (!entry.range || !entries[0].range) &&
        entries[0].label != entry.label) {
      lines.fail("a second label for {}; give each a start and an end",
                 excerpt(cells[columns.file]));
    }
    entries.push_back(std::move(entry));
  }
}

// The longest tail of the path that the table names, or else the one row whose path ends in it.
const std::vector<SideTable::Entry>* SideTable::entries_for(const Clip& clip,
                                                            const std::string& origin) const {
  const auto path = lower_case(origin);
  const bool named_after_file = origin.ends_with(clip.name);
  if (const auto own = entries_.find(side_key(clip.name));
      own != entries_.end() && !named_after_file)
    return &own->second;
  for (std::size_t at = 0; at != std::string::npos; at = path.find('/', at + 1)) {
    const auto found = entries_.find(path.substr(at + (path[at] == '/' ? 1 : 0)));
    if (found != entries_.end()) return &found->second;
  }
  const std::vector<Entry>* only = nullptr;
  for (const auto& [key, entries] : entries_) {
    if (!key.empty() && !key.ends_with('/' + lower_case(clip.name))) continue;
    if (only != nullptr) return nullptr;
    only = &entries;
  }
  return only;
}

LabelledSpan SideTable::timed_span(const Entry& entry, const Clip& clip) {
  auto [start, end] = entry.range.value_or(std::pair{0.0, 0.0});
  const auto& times = clip.times;

  if (times.empty())
    fail("{}: the start and end are times, but {} has none; give --rate", entry.where, clip.name);
  // A clock that did not start with the recording is counted from its first frame.
  if (times.front() > times.back() - times.front() && end < times.front()) {
    start += times.front();
    end += times.front();
  }
  constexpr double slack = 1e-4;
  const auto first = std::lower_bound(times.begin(), times.end(), start - slack) - times.begin();
  const auto after = std::upper_bound(times.begin(), times.end(), end + slack) - times.begin();
  if (first >= after) {
    fail("{}: {} has no frame from {} s to {} s; it lasts {:.4g} s", entry.where, clip.name, start,
         end, times.back() - times.front());
  }
  return {entry.label, clip.frame_number(static_cast<int>(first)),
          clip.frame_number(static_cast<int>(after - 1))};
}

// Bare whole numbers are frame numbers throughout the table, so no file may suggest otherwise.
void SideTable::check_not_seconds(const std::vector<Entry>& entries, const Clip& clip) const {
  double last = 0;
  for (const auto& entry : entries) last = std::max(last, entry.range ? entry.range->second : 0);
  if (last == 0 || clip.times.empty() || last > std::ceil(clip.times.back() - clip.times.front()))
    return;
  fail(
      "{}: the start and end could be seconds or frames of {}; head the columns start_s,end_s or "
      "start_frame,end_frame",
      entries.front().where, clip.name);
}

void SideTable::check_reach() const {
  if (names_files_ || unused_.empty() || recordings_ < 2) return;
  fail(
      "{0}: no column names the file, so every row would apply to all {1} recordings; give "
      "--column file={2} if that column names it, or else --column skip={2}",
      shown_, recordings_.load(), unused_.front());
}

std::optional<std::string> SideTable::apply(Recording& recording, const std::string& origin) const {
  Clip& clip = recording.clip;
  const auto* entries = entries_for(clip, origin);
  if (entries == nullptr) return std::nullopt;
  ++recordings_;
  if (!in_seconds_ && !unit_stated_) check_not_seconds(*entries, clip);
  std::vector<LabelledSpan> spans;
  for (const auto& entry : *entries) {
    if (!entry.subject.empty()) clip.subject = entry.subject;
    if (entry.range) {
      spans.push_back(in_seconds_ ? timed_span(entry, clip)
                                  : LabelledSpan{entry.label, std::llround(entry.range->first),
                                                 std::llround(entry.range->second)});
    } else if (!entry.label.empty()) {
      clip.label = entry.label;
      recording.spans.clear();
    }
  }
  const auto source =
      unused_.empty() ? shown_ : fmt::format("{} (not used: {})", shown_, joined(unused_));
  if (spans.empty()) return "from " + source;
  recording.spans = std::move(spans);
  return fmt::format("from {}, with start and end in {}{}", source,
                     in_seconds_ ? "seconds" : "frames",
                     unit_stated_ ? "" : "; the headings start_s or start_frame would settle it");
}

}  // namespace skelkern
