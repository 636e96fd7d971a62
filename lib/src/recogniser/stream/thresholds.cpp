#include <array>

#include "recogniser/stream/fitting.hpp"
#include "skelkern/stream.hpp"

namespace skelkern::live {
namespace {

constexpr std::array peaks{0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6};
constexpr std::array masses{0.08, 0.12, 0.16, 0.2, 0.24, 0.28, 0.32, 0.36};
using Grid = std::array<std::array<double, masses.size()>, peaks.size()>;

double held_out_f1(const Lesson& lesson, const RunRules& rules, std::span<const HeldOut> held_out) {
  constexpr double overlap = 0.3;
  EventCounts counts;
  for (const auto& [passage, scores] : held_out) {
    const std::size_t ticks = scores.size() / lesson.classes;
    RunFinder finder(rules, lesson.detector.pace.tick());
    std::vector<Run> runs;
    for (std::size_t at = 0; at < ticks; ++at)
      finder.add({&scores[at * lesson.classes], lesson.classes}, passage->ticks[at].time, runs);
    finder.finish(runs);
    std::vector<Interval> found;
    found.reserve(runs.size());
    for (const Run& run : runs) found.push_back({run.label, run.onset, run.end});
    for (const int match : match_intervals(found, passage->actions, overlap))
      counts.hits += match >= 0 ? 1 : 0;
    counts.events += found.size();
    for (const Interval& action : passage->actions)
      counts.actions += action.start <= passage->ticks[ticks - 1].time ? 1 : 0;
  }
  return counts.f1();
}

// A hundred actions make a rough surface; the middle of a plateau is safer than a spike.
double mean_around(const Grid& grid, std::size_t p, std::size_t m) {
  double sum = 0;
  for (std::size_t i = p - 1; i <= p + 1; ++i) sum += grid[i][m - 1] + grid[i][m] + grid[i][m + 1];
  return sum / 9;
}

}  // namespace

RunRules choose_rules(const Lesson& lesson, std::span<const HeldOut> held_out) {
  RunRules rules = lesson.detector.rules;
  Grid grid{};
  for (std::size_t p = 0; p < peaks.size(); ++p) {
    for (std::size_t m = 0; m < masses.size(); ++m) {
      rules.peak = peaks[p];
      rules.mass = masses[m];
      grid[p][m] = held_out_f1(lesson, rules, held_out);
    }
  }
  rules = lesson.detector.rules;
  double best = 0.2;  // below this, too little was held out to improve on the usual rules
  for (std::size_t p = 1; p + 1 < peaks.size(); ++p) {
    for (std::size_t m = 1; m + 1 < masses.size(); ++m) {
      // Of equals the stricter wins, since unknown actions are rare in training.
      const double merit = mean_around(grid, p, m) + 0.02 * (peaks[p] + masses[m]);
      if (merit <= best) continue;
      best = merit;
      rules.peak = peaks[p];
      rules.mass = masses[m];
    }
  }
  return rules;
}

}  // namespace skelkern::live
