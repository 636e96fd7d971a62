// One wrong time or frame number must not start a recording, or stop the clock of the rest.

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "codecs/text/clock.hpp"
#include "formats/tables/table.hpp"

namespace skelkern {
namespace {

using Rows = std::span<Sample>;

// The samples of each row of a wide table.
std::vector<Rows> lines_of(Rows samples) {
  std::vector<Rows> lines;
  for (auto& sample : samples) {
    if (lines.empty() || lines.back()[0].line != sample.line) lines.emplace_back(&sample, 0);
    lines.back() = {lines.back().data(), lines.back().size() + 1};
  }
  return lines;
}

// What a stamp should be, if it is missing or far from where those around it lead; else NaN.
double mended_time(std::span<const double> times, std::size_t at, double step) {
  constexpr double far_beyond = 1000;  // lengths of the recording; a pause is shorter
  const std::size_t last = times.size() - 1;
  const auto outside = [&](double low, double high) {
    return !(times[at] >= low - 2 * step && times[at] <= high + 2 * step);
  };
  const double reach = far_beyond * step * static_cast<double>(times.size());
  if (at == 0)
    return times[1] <= times[2] && outside(times[1] - reach, times[1]) ? 2 * times[1] - times[2]
                                                                       : NAN;
  const double before = times[at - 1];
  if (at == last)
    return times[at - 2] <= before && outside(before, before + reach) ? 2 * before - times[at - 2]
                                                                      : NAN;
  constexpr std::size_t longest_slip = 3;
  for (std::size_t rows = 2; rows <= longest_slip && at + rows <= last; ++rows) {
    const double resumed = times[at + rows];
    const double steps = static_cast<double>(rows + 1);
    if (resumed > before && resumed - before < 2 * steps * step &&
        outside(before - 5 * step, resumed + 5 * step))
      return before + (resumed - before) / steps;
  }
  const double after = times[at + 1];
  return before <= after && after - before < reach && outside(before, after) ? (before + after) / 2
                                                                             : NAN;
}

// Else each step back would start a recording.
void check_runs_forward(std::span<const Rows> lines, const Table& table, const std::string& shown) {
  constexpr std::size_t enough_rows = 12;
  const ColumnRoles& roles = table.columns.roles;
  std::size_t back = 0;
  for (std::size_t at = 1; at < lines.size(); ++at) {
    const Sample& row = lines[at][0];
    const Sample& before = lines[at - 1][0];
    if (row.time < before.time && row.label == before.label && row.body == before.body &&
        row.person == before.person)
      ++back;
  }
  if (lines.size() < enough_rows || 4 * back < lines.size() || roles.has(Role::frame)) return;
  const auto title = table.columns.title(roles.find(Role::time));
  fail("{}: {} does not run like a clock; sort the rows by it, or give ‹columns=skip={}›", shown,
       title, title);
}

void mend_times(std::span<const Rows> lines, std::vector<std::size_t>& mended) {
  std::vector<double> times;
  for (const Rows line : lines) times.push_back(line[0].time);
  const double step = typical_step(times);
  for (std::size_t at = 0; at < lines.size() && step > 0; ++at) {
    const Sample& row = lines[at][0];
    const Sample& before = lines[at == 0 ? at : at - 1][0];
    const Sample& after = lines[at + 1 == lines.size() ? at : at + 1][0];
    const bool in_order = !(before.frame > row.frame || row.frame > after.frame);
    const bool starts_alone = row.label != (at == 0 ? after : before).label &&
                              (at == 0 || row.label != after.label || &after == &row);
    const double time = mended_time(times, at, step);
    if (std::isnan(time) || !in_order || starts_alone) continue;
    times[at] = time;
    for (auto& sample : lines[at]) sample.time = time;
    mended.push_back(row.line);
  }
}

// Only in the midst of numbers that run on by one, and if the number that is due comes nowhere
// else.
void mend_frames(std::span<const Rows> lines, std::vector<std::size_t>& mended) {
  const auto frame = [&](std::size_t at) { return lines[at][0].frame; };
  for (std::size_t at = 2; at + 2 < lines.size(); ++at) {
    const double due = frame(at - 1) + 1;
    if (frame(at) == due || frame(at - 2) != due - 2 || frame(at + 1) != due + 1 ||
        frame(at + 2) != due + 2 || std::abs(frame(at) - due) == 1 ||
        std::ranges::any_of(lines, [&](Rows line) { return line[0].frame == due; })) {
      continue;
    }
    for (auto& sample : lines[at]) sample.frame = due;
    mended.push_back(lines[at][0].line);
    if (mended.size() > 100) return;  // these are no longer strays, and each costs a search
  }
}

}  // namespace

void mend_stray_stamps(Table& table, const std::string& shown) {
  constexpr std::size_t enough_rows = 5;
  std::vector<std::size_t> mended;
  for (Rows rest = table.samples; !rest.empty();) {
    const auto end = std::ranges::find_if(rest, [&](const Sample& sample) {
      return sample.clip != rest[0].clip || sample.subject != rest[0].subject ||
             sample.recording != rest[0].recording;
    });
    const Rows group(rest.begin(), end);
    rest = rest.subspan(group.size());
    ClockUnwinder unwound;
    for (auto& sample : table.time_is_clock ? group : Rows()) sample.time = unwound(sample.time);
    const auto lines = lines_of(group);
    if (lines.size() < enough_rows || table.columns.own_form) continue;
    check_runs_forward(lines, table, shown);
    mend_frames(lines, mended);
    mend_times(lines, mended);
  }
  if (mended.empty()) return;
  table.warnings.push_back(fmt::format(
      "{}:{}: the time or frame number is out of step, and is taken from the rows around it{}",
      shown, mended.front(),
      mended.size() > 1 ? fmt::format("; so are {} more", mended.size() - 1) : ""));
}

}  // namespace skelkern
