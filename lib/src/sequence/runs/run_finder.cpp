#include <algorithm>
#include <numeric>

#include "sequence/runs/stages.hpp"

namespace skelkern::sequence::runs {
namespace {

// A run goes on while above this much of both the least peak and its own.
constexpr double held_share = 0.6;

}  // namespace

void RunFinder::add(std::span<const float> scores, double time, std::vector<Run>& ended) {
  double total = 0;
  for (const float score : scores) total += std::max(score, 0.0F);
  if (!stirring_) onset_ = time;
  stirring_ = total > held_share * rules_.peak;
  const auto best = std::ranges::max_element(scores);
  if (*best > held_share * rules_.peak)
    extend(static_cast<int>(best - scores.begin()), scores, time);
  close(time, ended);
}

void RunFinder::extend(int label, std::span<const float> scores, double time) {
  auto run = std::ranges::find(open_, label, &Run::label);
  if (run == open_.end()) {
    const double onset = std::max(onset_, time - 0.15 * pace_.usual[label]);
    run = open_.insert(run, Run{label, onset, time, time, std::vector<double>(scores.size())});
  }
  if (scores[label] < held_share * run->peak) return;
  run->end = time;
  run->peak = std::max<double>(run->peak, scores[label]);
  for (std::size_t c = 0; c < scores.size(); ++c)
    run->masses[c] += std::max(scores[c], 0.0F) * pace_.tick;
}

// Like classes share the score of one action between them, so the mass is that of all classes.
bool RunFinder::counts(const Run& run) const {
  const double usual = pace_.usual[run.label];
  const double mass = std::accumulate(run.masses.begin(), run.masses.end(), 0.0);
  return run.peak > rules_.peak && mass > rules_.mass * usual && run.end - run.onset >= usual / 2;
}

// A run that does not count yet may be the first part of a long action. It has nothing to report,
// so waiting for the rest delays nothing.
void RunFinder::close(double time, std::vector<Run>& ended) {
  std::erase_if(open_, [&](const Run& run) {
    const bool enough = counts(run);
    const double lull = enough ? 0 : pace_.usual[run.label] / 4;
    const bool over = time - run.end > std::max(rules_.patience, lull) - pace_.tick / 2 ||
                      time - run.start > pace_.longest;
    if (over && enough) ended.push_back(run);
    return over;
  });
}

}  // namespace skelkern::sequence::runs
