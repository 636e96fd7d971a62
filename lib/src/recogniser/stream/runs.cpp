#include "recogniser/stream/runs.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace skelkern::live {
namespace {

// A run goes on while its score is above both: a share of the rules' peak, and of its own.
constexpr double share_of_threshold = 0.6;
constexpr double share_of_peak = 0.6;
// How far an onset may lie before its run, as a share of the usual duration.
constexpr double longest_lead = 0.15;
// How long a run that does not count yet may fall silent, likewise.
constexpr double longest_lull = 0.25;
// How long a run must last to count, likewise.
constexpr double briefest_run = 0.5;

}  // namespace

void RunFinder::add(std::span<const float> scores, double time, std::vector<Run>& ended) {
  double total = 0;
  for (const float score : scores) total += std::max(score, 0.0F);
  if (!stirring_) onset_ = time;
  stirring_ = total > share_of_threshold * rules_.peak;
  const auto best = std::max_element(scores.begin(), scores.end());
  if (*best > share_of_threshold * rules_.peak)
    extend(static_cast<int>(best - scores.begin()), scores, time);
  close(time, ended);
}

void RunFinder::finish(std::vector<Run>& ended) {
  close(std::numeric_limits<double>::infinity(), ended);
  stirring_ = false;
}

void RunFinder::extend(int label, std::span<const float> scores, double time) {
  auto run = std::find_if(open_.begin(), open_.end(),
                          [&](const Run& open) { return open.label == label; });
  if (run == open_.end()) {
    const double onset = std::max(onset_, time - longest_lead * rules_.durations[label]);
    run = open_.insert(run, {label, onset, time, time, 0, std::vector<double>(scores.size())});
  }
  if (scores[label] < share_of_peak * run->peak) return;
  run->end = time;
  run->peak = std::max<double>(run->peak, scores[label]);
  for (std::size_t c = 0; c < scores.size(); ++c)
    run->masses[c] += std::max(scores[c], 0.0F) * tick_;
}

// Like classes share the score of one action between them, so the mass is that of all classes.
bool RunFinder::counts(const Run& run) const {
  const double usual = rules_.durations[run.label];
  const double mass = std::accumulate(run.masses.begin(), run.masses.end(), 0.0);
  return run.peak > rules_.peak && mass > rules_.mass * usual &&
         run.end - run.onset >= briefest_run * usual;
}

// A run that does not count yet may be the first part of a long action. It has nothing to report,
// so waiting for the rest delays nothing.
void RunFinder::close(double time, std::vector<Run>& ended) {
  std::erase_if(open_, [&](const Run& run) {
    const bool enough = counts(run);
    const double lull = enough ? 0 : longest_lull * rules_.durations[run.label];
    const bool over = time - run.end > std::max(rules_.patience, lull) - tick_ / 2 ||
                      time - run.start > rules_.longest;
    if (over && enough) ended.push_back(run);
    return over;
  });
}

}  // namespace skelkern::live
