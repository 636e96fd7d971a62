// Tables with a row for each photo, and nothing that runs from one row to the next.

#include <algorithm>
#include <set>

#include "formats/tables/table.hpp"
#include "layouts/body_check.hpp"

namespace skelkern {
namespace {

double step_of_rows(const Table& table, std::size_t rows) {
  const Layout& layout = *table.columns.map.layout;
  return usual_step(table.values, layout.axes, rows * layout.joints.size());
}

// As in a film of someone who keeps still, or nearly.
bool hardly_moves(const Table& table) {
  return step_of_rows(table, 1) < 0.1 * usual_step(table.values, table.columns.axes, 1);
}

}  // namespace

bool runs_smoothly(const Table& table) {
  return !table.columns.scores.empty() || step_of_rows(table, 1) < 0.75 * step_of_rows(table, 4);
}

void take_films_as_clips(Table& table) {
  constexpr std::size_t fewest_frames = 4;
  if (table.pictures < 0 || table.columns.frames > 1 || table.columns.roles.has(Role::frame))
    return;
  std::set<int> films;
  std::set<int> labels;
  std::set<int> clips;
  for (const Sample& row : table.samples) {
    films.insert(row.film);
    labels.insert(row.label);
    clips.insert(row.clip);
  }
  const bool has_clips = clips.size() > 1 && fewest_frames * clips.size() <= table.samples.size();
  if (has_clips || films.size() <= labels.size() ||
      fewest_frames * films.size() > table.samples.size() || !runs_smoothly(table))
    return;
  for (Sample& row : table.samples) row.clip = row.film;
}

bool rows_are_stills(const Table& table, const TableContext& context) {
  constexpr std::size_t enough_runs = 8;
  const TableColumns& columns = table.columns;
  if (columns.roles.has_clock() || columns.frames > 1 || columns.own_form) {
    return false;
  }
  std::set<int> labels;
  std::vector<std::size_t> runs;
  for (std::size_t i = 0; i < table.samples.size(); ++i) {
    const Sample& row = table.samples[i];
    if (i > 0 && row.clip != 0 && row.clip == table.samples[i - 1].clip &&
        row.line != table.samples[i - 1].line)
      return false;
    if (i == 0 || row.label != table.samples[i - 1].label) runs.emplace_back();
    labels.insert(row.label);
    ++runs.back();
  }
  std::ranges::sort(runs);
  const std::size_t usual_run = runs[runs.size() / 2] / columns.bodies;
  if (labels.size() < 2 || labels.contains(0)) return false;
  if (runs.size() >= enough_runs && usual_run <= 2) return true;  // shuffled
  const bool is_whole_set = context.lone && runs.size() == labels.size();
  return table.pictures >= 0 && (is_whole_set || !(runs_smoothly(table) || hardly_moves(table)));
}

}  // namespace skelkern
