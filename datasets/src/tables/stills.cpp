// Tables with a row for each photo, and nothing that runs from one row to the next.

#include <algorithm>
#include <set>

#include "layouts/body_check.hpp"
#include "tables/table.hpp"

namespace skelkern {
namespace {

// In a film, neighbouring rows hardly differ, or less than rows that lie further apart.
bool runs_smoothly(const Table& table, std::size_t usual_run) {
  const Layout& layout = *table.columns.map.layout;
  if (!layout.scores.empty()) return true;
  const auto step = [&](std::size_t points) {
    return usual_step(table.values, layout.axes, points);
  };
  const std::size_t joints = layout.joints.size();
  return step(joints) < 0.1 * step(1) ||
         step(joints) < 0.75 * step(joints * std::clamp<std::size_t>(usual_run / 4, 2, 8));
}

}  // namespace

bool rows_are_stills(const Table& table, const TableContext& context) {
  constexpr std::size_t enough_runs = 8;
  const TableColumns& columns = table.columns;
  if (columns.roles.find(Role::frame) >= 0 || columns.roles.find(Role::time) >= 0 ||
      columns.frames > 1 || columns.own_form) {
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
  return table.names_pictures && (is_whole_set || !runs_smoothly(table, usual_run));
}

}  // namespace skelkern
