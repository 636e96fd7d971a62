// A run is a time in which one class has the best score. It outlives a brief lead by another, and
// is a bout if it is high, heavy and long enough. A `peak` or `mass` of 0 is chosen in training.

#include <algorithm>
#include <limits>
#include <numeric>

#include "base/parallel.hpp"
#include "learn/row_learner.hpp"
#include "sequence/decoders/decoder.hpp"

namespace skelkern::sequence {
namespace {

// Shares are of the seconds that the run's class usually lasts.
struct RunRules {
  double peak = 0;        // the score that a run must reach
  double mass = 0;        // the share that its masses must sum to
  double patience = 0.2;  // the seconds of silence that end it
  double hold = 0.6;      // it goes on while above this much of both `peak` and its own
  double lead = 0.15;     // the share by which its onset may lie before it
  double lull = 0.25;     // the share for which it may fall silent, if it does not count yet
  double briefest = 0.5;  // the share that it must last
};

class RunFinder final : public Decoder {
 public:
  RunFinder(const RunRules& rules, Pace pace) : rules_(rules), pace_(std::move(pace)) {}

  void add(std::span<const float> scores, double time, std::vector<Bout>& ended) override {
    double total = 0;
    for (const float score : scores) total += std::max(score, 0.0F);
    if (!stirring_) onset_ = time;
    stirring_ = total > rules_.hold * rules_.peak;
    const auto best = std::ranges::max_element(scores);
    if (*best > rules_.hold * rules_.peak)
      extend(static_cast<int>(best - scores.begin()), scores, time);
    close(time, ended);
  }

  void finish(std::vector<Bout>& ended) override {
    close(std::numeric_limits<double>::infinity(), ended);
    stirring_ = false;
  }

 private:
  struct Run : Bout {
    double peak = 0;
  };

  void extend(int label, std::span<const float> scores, double time) {
    auto run = std::ranges::find(open_, label, &Run::label);
    if (run == open_.end()) {
      const double onset = std::max(onset_, time - rules_.lead * pace_.usual[label]);
      run = open_.insert(run, Run{{label, onset, time, time, std::vector<double>(scores.size())}});
    }
    if (scores[label] < rules_.hold * run->peak) return;
    run->end = time;
    run->peak = std::max<double>(run->peak, scores[label]);
    for (std::size_t c = 0; c < scores.size(); ++c)
      run->masses[c] += std::max(scores[c], 0.0F) * pace_.tick();
  }

  // Like classes share the score of one action between them, so the mass is that of all classes.
  bool counts(const Run& run) const {
    const double usual = pace_.usual[run.label];
    const double mass = std::accumulate(run.masses.begin(), run.masses.end(), 0.0);
    return run.peak > rules_.peak && mass > rules_.mass * usual &&
           run.end - run.onset >= rules_.briefest * usual;
  }

  // A run that does not count yet may be the first part of a long action. It has nothing to report,
  // so waiting for the rest delays nothing.
  void close(double time, std::vector<Bout>& ended) {
    std::erase_if(open_, [&](const Run& run) {
      const bool enough = counts(run);
      const double lull = enough ? 0 : rules_.lull * pace_.usual[run.label];
      const bool over = time - run.end > std::max(rules_.patience, lull) - pace_.tick() / 2 ||
                        time - run.start > pace_.longest;
      if (over && enough) ended.push_back(run);
      return over;
    });
  }

  RunRules rules_;
  Pace pace_;
  bool stirring_ = false;
  double onset_ = 0;
  std::vector<Run> open_;
};

DecoderMaker run_finder(RunRules rules, double peak, double mass, const Pace& pace) {
  rules.peak = peak;
  rules.mass = mass;
  return [=] { return std::make_unique<RunFinder>(rules, pace); };
}

// The first and last values serve only as neighbours.
std::vector<double> thresholds_to_try(double given, std::vector<double> otherwise) {
  return given > 0 ? std::vector(3, given) : std::move(otherwise);
}

void choose_thresholds(const RunRules& rules, const Pace& pace, const DecoderMerit& merit_of,
                       Record& learnt, const RunOptions& run) {
  const auto peaks =
      thresholds_to_try(rules.peak, {0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6});
  const auto masses =
      thresholds_to_try(rules.mass, {0.08, 0.12, 0.16, 0.2, 0.24, 0.28, 0.32, 0.36});
  std::vector<std::vector<double>> grid(peaks.size());
  parallel_for(peaks.size(), run, {}, [&](std::size_t p) {
    for (const double mass : masses)
      grid[p].push_back(merit_of(run_finder(rules, peaks[p], mass, pace)));
  });
  learnt.put_number("peak", rules.peak > 0 ? rules.peak : 0.45);
  learnt.put_number("mass", rules.mass > 0 ? rules.mass : 0.25);
  double best = 0.2;  // below this, too little was held out to improve on those
  for (std::size_t p = 1; p + 1 < peaks.size(); ++p) {
    for (std::size_t m = 1; m + 1 < masses.size(); ++m) {
      // A hundred actions make a rough surface; the middle of a plateau is safer than a spike.
      double around = 0;
      for (const auto& row : std::span(grid).subspan(p - 1, 3))
        around += row[m - 1] + row[m] + row[m + 1];
      // Of equals the stricter wins, since unknown actions are rare in training.
      const double merit = around / 9 + 0.02 * (peaks[p] + masses[m]);
      if (merit <= best) continue;
      best = merit;
      learnt.put_number("peak", peaks[p]);
      learnt.put_number("mass", masses[m]);
    }
  }
}

}  // namespace

Decoding read_runs(const Settings& settings) {
  const RunRules usual;
  const RunRules rules{.peak = settings.number("peak", usual.peak, {0, 1}),
                       .mass = settings.number("mass", usual.mass, {0, 1}),
                       .patience = settings.number("patience", usual.patience, {0.1, 2}),
                       .hold = settings.number("hold", usual.hold, {0, 1}),
                       .lead = settings.number("lead", usual.lead, {0, 0.5}),
                       .lull = settings.number("lull", usual.lull, {0, 0.5}),
                       .briefest = settings.number("briefest", usual.briefest, {0, 1})};
  return {std::bind_front(choose_thresholds, rules),
          [rules](const Pace& pace, const Record& learnt) {
            return run_finder(rules, number_within(learnt, "peak", {0, 1}),
                              number_within(learnt, "mass", {0, 1}), pace);
          }};
}

DecoderMaker bursts(const Pace& pace) { return run_finder({.patience = 0.4}, 0.8, 0.3, pace); }

}  // namespace skelkern::sequence
