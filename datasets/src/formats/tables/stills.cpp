// Tables with a row for each photo, and nothing that runs from one row to the next.

#include <algorithm>
#include <set>

#include "formats/tables/table.hpp"
#include "layouts/body_check.hpp"

namespace skelkern {
namespace {

bool poses_run_smoothly(std::span<const float> poses, const Layout& layout) {
  const std::size_t joints = layout.joints.size();
  return usual_step(poses, layout.axes, joints) < 0.75 * usual_step(poses, layout.axes, 4 * joints);
}

}  // namespace

bool runs_smoothly(const Table& table) {
  return !table.columns.scores.empty() ||
         poses_run_smoothly(table.values, *table.columns.map.layout);
}

bool poses_jump_about(std::span<const float> poses, const Layout& layout) {
  const bool hardly_move = usual_step(poses, layout.axes, layout.joints.size()) <
                           0.1 * usual_step(poses, layout.axes, 1);
  return layout.scores.empty() && !hardly_move && !poses_run_smoothly(poses, layout);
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

bool labels_are_shuffled(std::vector<std::size_t> runs) {
  constexpr std::size_t enough_runs = 8;
  std::ranges::sort(runs);
  return runs.size() >= enough_runs && runs[runs.size() / 2] <= 2;
}

bool rows_are_stills(const Table& table, const TableContext& context) {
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
  for (auto& run : runs) run /= columns.bodies;
  if (labels.size() < 2 || labels.contains(0)) return false;
  if (labels_are_shuffled(runs)) return true;
  const bool is_whole_set = context.lone && runs.size() == labels.size();
  return table.pictures >= 0 &&
         (is_whole_set || poses_jump_about(table.values, *columns.map.layout));
}

}  // namespace skelkern
