#include "open/labels/side_table.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/text/words.hpp"
#include "open/labels/side_key.hpp"
#include "reading/names.hpp"

namespace skelkern {
namespace {

// The test holds from some frame on.
template <class Test>
int first_frame_where(const Clip& clip, const Test& test) {
  int low = 0;
  for (int high = clip.frames; low < high;) {
    const int middle = low + (high - low) / 2;
    if (test(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

}  // namespace

void SideTable::add(SideRows rows) {
  for (const auto& heading : rows.unused) place_among(unused_, heading);
  is_of_one_recording_ = rows.is_of_one_recording;
  for (auto& row : rows.instants)
    left_out_.push_back({std::move(row), "an instant, with no length"});
  for (Entry& entry : rows.rows) {
    const auto key = side_key(entry.file);
    if (rows.names_files && key.empty()) {
      left_out_.push_back(refused({entry.where, "the row names no file"}));
      continue;
    }
    auto& entries = entries_[key];
    if (!entries.empty() && (!entry.range || !entries[0].range) &&
        entries[0].label != entry.label) {
      fail("{}: a second label for {}; give each a start and an end", entry.where,
           excerpt(entry.file));
    }
    if (!entries.empty() && !entry.range && !entries[0].range &&
        entries[0].subject != entry.subject) {
      fail("{}: a second subject for {}; give each a start and an end", entry.where,
           excerpt(entry.file));
    }
    entries.push_back(std::move(entry));
  }
}

Skipped SideTable::refused(Skipped row) const {
  if (!skip_bad_)
    fail("{}: {}; correct it, or give ‹skip_bad› to leave it out", row.name, row.reason);
  return row;
}

// The longest tail of the path that the table names, or else the one row whose path ends in it.
const std::vector<SideTable::Entry>* SideTable::entries_at(const std::string& path,
                                                           const std::string& name) const {
  for (std::size_t at = 0; at != std::string::npos; at = path.find('/', at + 1)) {
    const auto found = entries_.find(path.substr(at + (path[at] == '/' ? 1 : 0)));
    if (found != entries_.end()) return &found->second;
  }
  const std::vector<Entry>* only = nullptr;
  const std::string end = '/' + name;
  for (const auto& [key, entries] : entries_) {
    if (!key.empty() && !key.ends_with(end)) continue;
    if (only != nullptr) return nullptr;
    only = &entries;
  }
  return only;
}

const std::vector<SideTable::Entry>* SideTable::entries_for(const Clip& clip,
                                                            const std::string& origin) const {
  if (const auto own = entries_.find(side_key(clip.name));
      own != entries_.end() && !origin.ends_with(clip.name))
    return &own->second;
  const auto path = lower_case(origin);
  const auto name = lower_case(clip.name);
  if (const auto* entries = entries_at(path, name)) return entries;
  return video_key(path) == path ? nullptr : entries_at(video_key(path), video_key(name));
}

// A span may overrun a little, as where the tracker lost the last frames of a video.
std::optional<LabelledSpan> SideTable::span_of(const Entry& entry, const Clip& clip,
                                               Outcome& outcome) const {
  constexpr double least_within = 0.8;
  constexpr double slack = 6e-4;  // annotation tools round to milliseconds
  const bool in_seconds = entry.in_seconds;
  const bool by_rate = clip.times.empty();
  if (in_seconds && by_rate && !(entry.rate > 0))
    fail("{}: the start and end are times, but {} has none; give ‹rate›", entry.where, clip.name);
  double start = entry.range ? entry.range->first : 0;
  double end = entry.range ? entry.range->second : 0;
  const auto moment = [&](int frame) {
    const auto number = static_cast<double>(clip.frame_number(frame));
    return !in_seconds ? number : by_rate ? number / entry.rate : clip.times[frame];
  };
  const double first = moment(0);
  const double last = moment(clip.frames - 1);
  // A clock that did not start with the recording is counted from its first frame.
  const double zero = in_seconds && first > last - first && end < first ? first : 0;
  start += zero;
  end += zero;
  const double step = (last - first) / std::max(clip.frames - 1, 1);
  const double beyond = std::max(first - start, 0.0) + std::max(end - last, 0.0);
  const auto extent = fmt::format("{} runs from {:g} to {:g}{}", clip.name, first - zero,
                                  last - zero, in_seconds ? " s" : "");
  if (beyond > 2 * step + slack) {
    const auto reason =
        fmt::format("the span is {:g} to {:g}, but {}", start - zero, end - zero, extent);
    if (beyond > (1 - least_within) * (end - start)) {
      outcome.skipped.push_back(refused({entry.where, reason}));
      return std::nullopt;
    }
    outcome.warnings.push_back(fmt::format("{}: {}; the rest of it is used", entry.where, reason));
  }
  if (!in_seconds) return {{entry.label, std::llround(start), std::llround(end), entry.subject}};
  const auto from =
      first_frame_where(clip, [&](int frame) { return moment(frame) >= start - slack; });
  const auto after =
      first_frame_where(clip, [&](int frame) { return moment(frame) > end + slack; });
  if (from >= after) {
    const auto reason = fmt::format("there is no frame from {:g} s to {:g} s; {}", start - zero,
                                    end - zero, extent);
    outcome.skipped.push_back(refused({entry.where, reason}));
    return std::nullopt;
  }
  return {{entry.label, clip.frame_number(from), clip.frame_number(after - 1), entry.subject}};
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
  const Entry& usual = entries->front();
  if (!usual.in_seconds && !usual.unit_stated) check_not_seconds(*entries, clip);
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
      fmt::format(", with start and end in {}{}", usual.in_seconds ? "seconds" : "frames",
                  usual.unit_stated ? "" : "; the headings start_s or start_frame would settle it");
  return outcome;
}

std::shared_ptr<const SideTable> read_side_tables(
    ReadOptions& options, const std::function<LoadedFile(const std::filesystem::path&)>& load) {
  auto table = std::make_shared<SideTable>(options.labels.string(), options.skip_bad);
  if (std::error_code absent; !std::filesystem::is_directory(options.labels, absent)) {
    table->add(read_side_rows(load(options.labels).file, options.columns));
    return table;
  }
  const Inputs folder(options.labels, options.encoding);
  const auto choices = options.columns;
  std::size_t count = 0;
  for (std::size_t file = 0; file < folder.size(); ++file) {
    if (!is_one_of(extension_of(folder.name(file)), "csv tsv txt")) continue;
    auto unused = choices;
    SideRows rows = read_side_rows(load(folder.source(file)).file, unused);
    std::erase_if(options.columns, [&](const std::string& choice) {
      return std::ranges::count(unused, choice) == 0;
    });
    if (!rows.names_files) {
      for (SideRow& row : rows.rows) row.file = video_key(side_key(folder.name(file)));
    }
    table->add(std::move(rows));
    ++count;
  }
  if (count == 0) fail("{}: no table of labels (.csv, .tsv or .txt) is in it", folder.shown());
  return table;
}

}  // namespace skelkern
