// A spreadsheet saves merged cells as one value above empty ones, and people type a label once.

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/fail.hpp"
#include "formats/tables/table.hpp"
#include "reading/names.hpp"

namespace skelkern {
namespace {

using Field = int Sample::*;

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

enum class Labelling { none, once, otherwise };

// A clip's one label is that of all its rows. In a recording that is not named as a clip, it must
// stand on the first row or the last.
Labelling spread_label(std::span<Sample> clip) {
  const auto labelled =
      std::ranges::find_if(clip, [](const Sample& row) { return row.label != 0; });
  if (labelled == clip.end()) return Labelling::none;
  const Sample first = *labelled;
  const auto beside = [&](const Sample& row) { return in_one_frame(row, first); };
  const bool alone = std::all_of(labelled, clip.end(), [&](const Sample& row) {
    return row.label == 0 || (row.label == first.label && beside(row));
  });
  if (!alone || std::ranges::all_of(clip, beside) ||
      !(first.clip != 0 || beside(clip.front()) || beside(clip.back())))
    return Labelling::otherwise;
  for (auto& row : clip) row.label = first.label;
  return Labelling::once;
}

// A row that starts one, if most runs of a label are one frame long, and empty cells follow.
const Sample* lone_label(std::span<const Sample> rows) {
  const Sample* found = nullptr;
  int lead = 0;  // of such runs over the others
  for (auto run = rows.begin(); run != rows.end();) {
    const auto end =
        std::find_if(run, rows.end(), [&](const Sample& row) { return row.label != run->label; });
    const bool is_lone = in_one_frame(*run, end[-1]) && rows.end() - end >= 2 &&
                         end[0].label == 0 && end[1].label == 0 && !starts_clip(*run, end[0]);
    if (run->label != 0) lead += is_lone ? 1 : -1;
    if (run->label != 0 && is_lone && found == nullptr) found = &*run;
    run = end;
  }
  return lead >= 0 ? found : nullptr;
}

void spread_labels(std::span<Sample> rows, const TableContext& context) {
  const Sample* unlabelled = nullptr;  // the first row of a clip, below one that was labelled once
  Labelling above = Labelling::none;
  for (auto start = rows.begin(); start != rows.end();) {
    auto end = std::adjacent_find(start, rows.end(), starts_clip);
    if (end != rows.end()) ++end;
    const std::span clip(std::exchange(start, end), end);
    const Labelling own = spread_label(clip);
    if (own == Labelling::none && above == Labelling::once && unlabelled == nullptr)
      unlabelled = clip.data();
    above = own;
  }
  if (context.options.fill_down) return fill_down(rows, &Sample::label);
  if (const Sample* lone = lone_label(rows)) {
    fail(
        "{}:{}: the label stands on one row, above rows that have none; give ‹fill_down› if it "
        "holds until the next, or ‹stills› if it is of that row alone",
        context.shown, lone->line);
  }
  if (unlabelled != nullptr && !context.options.skip_bad) {
    fail(
        "{}:{}: this clip has no label, and the one above it has it on one row; give ‹fill_down› "
        "if that holds for both, or ‹skip_bad› to leave this one unlabelled",
        context.shown, unlabelled->line);
  }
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
  if (!options.stills && table.columns.roles.flags().empty()) {
    spread_labels(rows, context);
  } else if (options.fill_down) {
    fill_down(rows, &Sample::label);
  }
  if (empty_cells(rows) < empty_before)
    table.notes.push_back(
        {"empty cells", "a name, label or subject that stands once holds for the whole clip"});
}

}  // namespace skelkern
