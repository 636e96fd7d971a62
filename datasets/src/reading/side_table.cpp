#include "reading/side_table.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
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
};

SideColumns find_side_columns(Lines& lines) {
  Cells cells;
  while (const auto row = next_row(lines)) {
    const char separator = separator_of(*row);
    cells.split(*row, separator);
    std::vector<std::string> headings;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const auto letters = letters_of(cells[i]);
      headings.emplace_back(is_one_of(letters, "name id recording recordingid folder") ? "clip_id"
                                                                                       : letters);
    }
    const ColumnRoles roles(headings, {});
    SideColumns found{separator,
                      cells.size(),
                      roles.find(Role::clip),
                      roles.find(Role::label),
                      std::max(roles.find(Role::subject), roles.find(Role::person)),
                      roles.find(Role::start),
                      roles.find(Role::end)};
    for (const int column : roles.all(Role::clip)) {
      if (headings[column].starts_with("file")) found.file = column;
    }
    if (std::max(found.label, found.subject) < 0 || std::max(found.file, found.start) < 0) continue;
    if ((found.start < 0) != (found.end < 0))
      lines.fail("expected both a start and an end column, or neither");
    if (found.start >= 0) found.seconds = roles[found.start].seconds;
    return found;
  }
  fail(
      "{}: no header was found; expected columns such as file,label,subject or "
      "file,label,start,end",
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

SideTable::SideTable(const InputFile& file) : shown_(file.shown()) {
  Lines lines(file);
  const SideColumns columns = find_side_columns(lines);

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
    Entry entry{lines.where(), std::string(cells.text(columns.label)),
                std::string(cells.text(columns.subject))};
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

std::optional<std::string> SideTable::apply(Recording& recording, const std::string& origin) const {
  Clip& clip = recording.clip;
  const auto* entries = entries_for(clip, origin);
  if (entries == nullptr) return std::nullopt;
  double last = 0;
  for (const auto& entry : *entries) last = std::max(last, entry.range ? entry.range->second : 0);
  // Bare whole numbers are seconds if they all fit the recording as such, else frame numbers.
  const bool seconds = in_seconds_ || (!unit_stated_ && !clip.times.empty() &&
                                       last <= std::ceil(clip.times.back() - clip.times.front()));
  std::vector<LabelledSpan> spans;
  for (const auto& entry : *entries) {
    if (!entry.subject.empty()) clip.subject = entry.subject;
    if (entry.range) {
      spans.push_back(seconds ? timed_span(entry, clip)
                              : LabelledSpan{entry.label, std::llround(entry.range->first),
                                             std::llround(entry.range->second)});
    } else if (!entry.label.empty()) {
      clip.label = entry.label;
      recording.spans.clear();
    }
  }
  if (spans.empty()) return "from " + shown_;
  recording.spans = std::move(spans);
  return fmt::format("from {}, with start and end in {}{}", shown_, seconds ? "seconds" : "frames",
                     unit_stated_ ? "" : "; the headings start_s or start_frame would settle it");
}

}  // namespace skelkern
