// A spreadsheet saves merged cells as one value above empty ones, and people type a label once.

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/fail.hpp"
#include "reading/spellings.hpp"
#include "tables/table.hpp"

namespace skelkern {
namespace {

using Field = int Sample::*;

bool in_one_frame(const Sample& a, const Sample& b) {
  return a.line == b.line || (std::isnan(a.frame) ? a.time == b.time : a.frame == b.frame);
}

// Whether the column is mostly empty, and no value stands in more than one frame on end.
bool is_sparse(std::span<const Sample> rows, Field field) {
  std::ptrdiff_t lead = 0;  // of empty cells over the others
  bool within_clip = false;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    lead += rows[i].*field == 0 ? 1 : -1;
    if (i == 0) continue;
    const Sample& before = rows[i - 1];
    if (before.*field != 0 && rows[i].*field == before.*field && !in_one_frame(before, rows[i]))
      return false;
    const bool same_clip = field == &Sample::clip || rows[i].clip == before.clip;
    within_clip = within_clip || (same_clip && (before.*field == 0) != (rows[i].*field == 0));
  }
  return within_clip && lead >= 0;
}

void fill_down(std::span<Sample> rows, Field field) {
  for (std::size_t i = 1; i < rows.size(); ++i) {
    if (rows[i].*field == 0) rows[i].*field = rows[i - 1].*field;
  }
}

bool starts_clip(const Sample& before, const Sample& row) {
  return row.clip != before.clip || row.subject != before.subject ||
         row.recording != before.recording || row.frame < before.frame;
}

// A clip's one label, on its first or its last row, is that of all its rows. False if the clip has
// labels of another kind.
bool spread_label(std::span<Sample> clip) {
  const auto labelled =
      std::ranges::find_if(clip, [](const Sample& row) { return row.label != 0; });
  if (labelled == clip.end()) return true;
  const Sample first = *labelled;
  const auto beside = [&](const Sample& row) { return in_one_frame(row, first); };
  const bool alone = std::all_of(labelled, clip.end(), [&](const Sample& row) {
    return row.label == 0 || (row.label == first.label && beside(row));
  });
  if (!alone || !(beside(clip.front()) || beside(clip.back()))) return false;
  for (auto& row : clip) row.label = first.label;
  return true;
}

std::size_t empty_cells(std::span<const Sample> rows) {
  std::size_t count = 0;
  for (const Field field : {&Sample::clip, &Sample::subject, &Sample::label})
    count += std::ranges::count(rows, 0, field);
  return count;
}

}  // namespace

void fill_merged_cells(Table& table, const TableContext& context) {
  const std::span rows(table.samples);
  const std::size_t empty_before = empty_cells(rows);
  const ReadOptions& options = context.options;
  for (const Field field : {&Sample::clip, &Sample::recording, &Sample::subject, &Sample::person}) {
    if (options.fill_down || (rows[0].*field != 0 && is_sparse(rows, field)))
      fill_down(rows, field);
  }
  if (options.fill_down) fill_down(rows, &Sample::label);
  for (std::size_t i = 1; i < rows.size(); ++i) {  // a respelling must not cut a clip in two
    const Sample& before = rows[i - 1];
    if (rows[i].clip != before.clip || !(before.clip != 0 || rows[i].frame > before.frame))
      continue;
    for (const Field field : {&Sample::label, &Sample::subject}) {
      if (rows[i].*field != before.*field &&
          plain_label(table.texts[rows[i].*field]) == plain_label(table.texts[before.*field]))
        rows[i].*field = before.*field;
    }
  }
  const bool sparse = is_sparse(rows, &Sample::label);
  for (auto start = rows.begin(); start != rows.end() && !options.stills;) {
    auto end = std::adjacent_find(start, rows.end(), starts_clip);
    if (end != rows.end()) ++end;
    const std::span clip(std::exchange(start, end), end);
    if (spread_label(clip) || !sparse) continue;
    fail(
        "{}:{}: each label stands on one row, among rows that have none; give --fill-down if it "
        "holds until the next, or --stills if it is of that row alone",
        context.shown, clip.front().line);
  }
  if (empty_cells(rows) < empty_before)
    table.notes.push_back(
        {"empty cells", "a name, label or subject that stands once holds for the whole clip"});
}

}  // namespace skelkern
