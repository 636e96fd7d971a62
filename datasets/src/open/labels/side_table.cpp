#include "open/labels/side_table.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "codecs/text/cells.hpp"
#include "codecs/text/clock.hpp"
#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"
#include "open/labels/side_columns.hpp"

namespace skelkern {

std::string side_key(std::string_view path) {
  auto key = lower_case(composed(path));
  std::replace(key.begin(), key.end(), '\\', '/');
  if (key.starts_with("./")) key.erase(0, 2);
  if (key.ends_with('/')) key.pop_back();
  if (is_one_of(extension_of(key),
                "csv tsv txt npy json bvh trc ts mat h5 skeleton mp4 avi mov mkv webm")) {
    key.resize(without_extension(key).size());
  }
  return key;
}

SideTable::SideTable(const InputFile& file, std::vector<std::string>& choices, bool skip_bad)
    : shown_(file.shown()), skip_bad_(skip_bad) {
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
    Entry entry{lines.where(), std::string(cells.text(columns.file)),
                composed(unless_missing(cells.text(columns.label))),
                composed(unless_missing(cells.text(columns.subject)))};
    if (names_files_ && side_key(entry.file).empty()) {
      nameless_.push_back(refused({entry.where, "the row names no file"}));
      continue;
    }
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
    if (!entries.empty() && !entry.range && !entries[0].range &&
        entries[0].subject != entry.subject)
      lines.fail("a second subject for {}; give each a start and an end", excerpt(entry.file));
    entries.push_back(std::move(entry));
  }
}

Skipped SideTable::refused(Skipped row) const {
  if (!skip_bad_)
    fail("{}: {}; correct it, or give ‹skip_bad› to leave it out", row.name, row.reason);
  return row;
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

// A span may overrun a little, as where the tracker lost the last frames of a video.
std::optional<LabelledSpan> SideTable::span_of(const Entry& entry, const Clip& clip,
                                               Outcome& outcome) const {
  constexpr double least_within = 0.8;
  constexpr double slack = 1e-4;
  const auto& times = clip.times;
  if (in_seconds_ && times.empty())
    fail("{}: the start and end are times, but {} has none; give ‹rate›", entry.where, clip.name);
  auto [start, end] = entry.range.value_or(std::pair{0.0, 0.0});
  const double first = in_seconds_ ? times.front() : static_cast<double>(clip.frame_number(0));
  const double last =
      in_seconds_ ? times.back() : static_cast<double>(clip.frame_number(clip.frames - 1));
  // A clock that did not start with the recording is counted from its first frame.
  const double zero = in_seconds_ && first > last - first && end < first ? first : 0;
  start += zero;
  end += zero;
  const double step = (last - first) / std::max(clip.frames - 1, 1);
  const double beyond = std::max(first - start, 0.0) + std::max(end - last, 0.0);
  const auto extent = fmt::format("{} runs from {:g} to {:g}{}", clip.name, first - zero,
                                  last - zero, in_seconds_ ? " s" : "");
  if (beyond > 2 * step + slack) {
    const auto reason =
        fmt::format("the span is {:g} to {:g}, but {}", start - zero, end - zero, extent);
    if (beyond > (1 - least_within) * (end - start)) {
      outcome.skipped.push_back(refused({entry.where, reason}));
      return std::nullopt;
    }
    outcome.warnings.push_back(fmt::format("{}: {}; the rest of it is used", entry.where, reason));
  }
  if (!in_seconds_) return {{entry.label, std::llround(start), std::llround(end), entry.subject}};
  const auto from = std::lower_bound(times.begin(), times.end(), start - slack) - times.begin();
  const auto after = std::upper_bound(times.begin(), times.end(), end + slack) - times.begin();
  if (from >= after) {
    const auto reason = fmt::format("there is no frame from {:g} s to {:g} s; {}", start - zero,
                                    end - zero, extent);
    outcome.skipped.push_back(refused({entry.where, reason}));
    return std::nullopt;
  }
  return {{entry.label, clip.frame_number(static_cast<int>(from)),
           clip.frame_number(static_cast<int>(after - 1)), entry.subject}};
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

const std::vector<SideTable::Entry>* SideTable::take_entries(const Clip& clip,
                                                             const std::string& origin) const {
  const auto* entries = entries_for(clip, origin);
  const std::lock_guard lock(mutex_);
  if (entries == nullptr) return nullptr;
  used_.insert(entries);
  served_.push_back(lower_case(origin));
  return entries;
}

std::optional<SideTable::Outcome> SideTable::apply(Recording& recording,
                                                   const std::string& origin) const {
  Clip& clip = recording.clip;
  const auto* entries = take_entries(clip, origin);
  if (entries == nullptr) return std::nullopt;
  if (!in_seconds_ && !unit_stated_) check_not_seconds(*entries, clip);
  Outcome outcome;
  std::vector<LabelledSpan> spans;
  for (const auto& entry : *entries) {
    if (!entry.subject.empty()) clip.subject = entry.subject;
    if (entry.range) {
      if (auto span = span_of(entry, clip, outcome)) spans.push_back(std::move(*span));
    } else if (!entry.label.empty()) {
      clip.label = entry.label;
      recording.spans.clear();
    }
  }
  outcome.labelled = outcome.skipped.size() < entries->size();
  outcome.how =
      "from " +
      (unused_.empty() ? shown_ : fmt::format("{} (not used: {})", shown_, joined(unused_)));
  if (spans.empty()) return outcome;
  for (auto& span : spans) {
    if (span.subject == clip.subject) span.subject.clear();
  }
  recording.spans = std::move(spans);
  outcome.how +=
      fmt::format(", with start and end in {}{}", in_seconds_ ? "seconds" : "frames",
                  unit_stated_ ? "" : "; the headings start_s or start_frame would settle it");
  return outcome;
}

}  // namespace skelkern
