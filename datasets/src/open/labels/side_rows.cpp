#include "open/labels/side_rows.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "codecs/text/cells.hpp"
#include "codecs/text/clock.hpp"
#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"
#include "formats/tables/roles.hpp"
#include "open/labels/side_columns.hpp"
#include "reading/names.hpp"
#include "skelkern/recording.hpp"

namespace skelkern {
namespace {

class SideRowReader {
 public:
  SideRowReader(const InputFile& file, const SideColumns& columns)
      : lines_(file), columns_(columns), in_seconds_(columns.seconds > 0 || columns.timed) {}

  SideRows read() {
    for (std::size_t row = 0; row < columns_.header_rows; ++row) next_row(lines_);
    while (const auto row = next_row(lines_)) {
      cells_.split(*row, columns_.separator);
      if (cells_.filled() > columns_.headings.size()) {
        lines_.fail("{} cells, but the {} has {}", cells_.filled(),
                    columns_.tier < 0 ? "header" : "first row", columns_.headings.size());
      }
      if (is_of_chosen_tier()) take_row();
      ++rows_taken_;
    }
    if (!columns_.flags.empty() && !partly_reviewed_)
      std::erase_if(found_.rows, [](const SideRow& row) { return row.label == reviewed_label; });
    check_ends();
    const double unit = unit_of_frame_times();
    for (SideRow& row : found_.rows) {
      row.in_seconds = in_seconds_;
      row.unit_stated = columns_.seconds != 0 || columns_.timed;
      if (!row.range) continue;
      row.range = {row.range->first * unit, row.range->second * unit};
      if (columns_.end_is_duration && !in_seconds_)  // the last frame is included
        row.range->second = std::max(row.range->first, row.range->second - 1);
    }
    found_.unused = columns_.unused;
    found_.names_files = columns_.file >= 0;
    found_.is_of_one_recording =
        columns_.moment >= 0 || columns_.counts_rows || columns_.has_other_tiers;
    return std::move(found_);
  }

 private:
  using Key = std::tuple<std::string, std::string, std::string>;  // file, label and subject

  bool is_of_chosen_tier() {
    if (columns_.has_other_tiers && columns_.label >= 0 && cells_[columns_.label].empty())
      return false;
    if (columns_.tier < 0) return true;
    tiers_.insert(composed(cells_[columns_.tier]));
    return columns_.tiers.empty() ||
           std::ranges::count(columns_.tiers, letters_of(cells_[columns_.tier])) > 0;
  }

  bool rows_are_frames() const {
    return columns_.counts_rows || (columns_.moment >= 0 && columns_.event < 0);
  }

  double moment(int column) {
    if (columns_.counts_rows) return static_cast<double>(rows_taken_);
    const auto clock = clock_seconds(cells_[column]);
    const double value = clock ? *clock : cells_.number(column).value_or(std::nan(""));
    if (!(std::abs(value) < 1e15))
      lines_.fail("{} is not a time or a frame number", excerpt(cells_[column]));
    if (columns_.seconds == 0 && (clock || value != std::floor(value))) in_seconds_ = true;
    return !clock && columns_.seconds > 0 ? value * columns_.seconds : value;
  }

  std::vector<std::string> labels() {
    if (columns_.flags.empty()) return {std::string(unless_missing(cells_.text(columns_.label)))};
    const auto is_unreviewed = [&](int column) { return cells_[column] == unreviewed_flag; };
    if (rows_are_frames() && std::ranges::any_of(columns_.flags, is_unreviewed)) {
      partly_reviewed_ = true;
      return {};
    }
    try {
      auto raised = raised_flags(cells_, columns_.flags, columns_.headings);
      if (rows_are_frames()) raised.emplace_back(reviewed_label);
      if (raised.empty() && columns_.start < 0) raised.emplace_back();
      return raised;
    } catch (const Error& error) {
      lines_.fail("{}", error.what());
    }
  }

  void take_row() {
    const auto subject = unless_missing(cells_.text(columns_.subject));
    SideRow row{.where = lines_.where(),
                .file = std::string(cells_.text(columns_.file)),
                .subject = letters_of(subject) == "nofocalsubject" ? "" : composed(subject),
                .rate = cells_.number(columns_.rate).value_or(0)};
    const auto event = lower_case(cells_[columns_.event]);
    if (event == "point") return found_.instants.push_back(row.where);
    if (columns_.moment >= 0 || columns_.counts_rows) {
      const double now = moment(columns_.moment);
      row.range = {now, now};
    } else if (columns_.start >= 0 &&
               !(cells_[columns_.start].empty() && cells_[columns_.end].empty())) {
      row.range = {moment(columns_.start), moment(columns_.end)};
      if (columns_.end_is_duration) add_start(*row.range);
      if (row.range->second < row.range->first) lines_.fail("the end comes before the start");
    }
    const bool is_frame = rows_are_frames();
    if (is_frame) advance(row);
    for (const auto& label : labels()) {
      row.label = composed(label);
      if (is_frame) {
        take_frame(row);
      } else if (columns_.moment >= 0) {
        take_event(row, event);
      } else {
        found_.rows.push_back(row);
      }
    }
  }

  void add_start(std::pair<double, double>& range) const {
    if (columns_.seconds < 0 && range.second != std::floor(range.second))
      lines_.fail("the duration {} is no count of frames; it must be in the unit of the start",
                  range.second);
    range.second += range.first;
  }

  void take_event(const SideRow& row, const std::string& event) {
    const Key key{row.file, plain_label(row.label), row.subject};
    const auto open = open_.find(key);
    if (event != (open == open_.end() ? "start" : "stop")) {
      lines_.fail("{} for {}; expected {}", excerpt(cells_[columns_.event]), excerpt(row.label),
                  open == open_.end() ? "its START" : "a STOP after its last START");
    }
    if (open == open_.end()) {
      open_.emplace(key, found_.rows.size());
      return found_.rows.push_back(row);
    }
    auto& range = found_.rows[open->second].range;
    if (range > row.range) lines_.fail("the STOP comes before its START");
    range = {range.value_or(std::pair(0.0, 0.0)).first, moment(columns_.moment)};
    open_.erase(open);
  }

  // Notes the step from the file's previous row.
  void advance(const SideRow& row) {
    const double now = moment(columns_.moment);
    const auto [latest, added] = latest_.try_emplace(row.file, now);
    before_ = std::exchange(latest->second, now);
    if (now < before_) lines_.fail("the frames run backwards here; expected them in order");
    if (now > before_) steps_.push_back(now - before_);
    if (now > before_) shortest_step_ = std::min(shortest_step_, now - before_);
  }

  // A span grows while its label stands on each frame. Rows without one may have been left out.
  void take_frame(const SideRow& row) {
    if (row.label.empty() && !(columns_.label < 0 && columns_.flags.empty())) return;
    const double now = moment(columns_.moment);
    const auto [open, added] =
        open_.try_emplace({row.file, plain_label(row.label), row.subject}, 0);
    if (!added) {
      auto& range = found_.rows[open->second].range;
      if (range && range->second >= before_ && now - before_ < 2.5 * shortest_step_) {
        range->second = now;
        return;
      }
    }
    open->second = found_.rows.size();
    found_.rows.push_back(row);
  }

  void check_ends() const {
    const std::string shown = lines_.file().shown();
    const std::vector tiers(tiers_.begin(), tiers_.end());
    if (columns_.tiers.empty() ? tiers.size() > 1 : found_.rows.empty() && !tiers.empty()) {
      fail("{}: it has the tiers {}; choose those with the labels, as in ‹columns=label={}›", shown,
           first_few(tiers), tiers.empty() ? "TIER" : tiers.front());
    }
    if (columns_.event >= 0 && !open_.empty()) {
      const SideRow& row = found_.rows[open_.begin()->second];
      fail("{}: {} starts here, and never stops", row.where, excerpt(row.label));
    }
    if (!rows_are_frames()) return;
    const auto is_instant = [](const SideRow& row) {
      return row.range && row.range->first == row.range->second;
    };
    const auto usual =
        std::ranges::count_if(steps_, [&](double step) { return step < 2.5 * shortest_step_; });
    if (2 * std::ranges::count_if(found_.rows, is_instant) > std::ssize(found_.rows) &&
        (2 * usual < std::ssize(steps_) || shortest_step_ > 1)) {
      fail("{}: its rows mark single moments; expected a row for each frame, or a start and an end",
           shown);
    }
  }

  // In seconds, if the rows are frames under a heading such as `time`, which does not say it.
  double unit_of_frame_times() const {
    if (!columns_.timed || columns_.seconds != 0 || steps_.empty()) return 1;
    const double seconds = unit_of_step(shortest_step_).seconds;
    if (seconds > 0) return seconds;
    fail("{}: {} could be in seconds or in frames; head it time_s or frame", lines_.file().shown(),
         columns_.headings[columns_.moment]);
  }

  Lines lines_;
  const SideColumns& columns_;
  Cells cells_;
  SideRows found_;
  bool in_seconds_;
  bool partly_reviewed_ = false;
  std::size_t rows_taken_ = 0;
  std::map<Key, std::size_t> open_;  // the latest span of each, by its place among the rows
  std::set<std::string> tiers_;
  std::map<std::string, double> latest_;  // the moment of each file's last row
  double before_ = 0;                     // that of the row before this one
  std::vector<double> steps_;
  double shortest_step_ = INFINITY;
};

}  // namespace

SideRows read_side_rows(const InputFile& file, std::vector<std::string>& choices) {
  const SideColumns columns = find_side_columns(file, choices);
  return SideRowReader(file, columns).read();
}

}  // namespace skelkern
