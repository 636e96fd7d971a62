#include "sequence/training/tuning.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"

namespace skelkern::sequence {
namespace {

// How many unknown actions a limit on oddness would let in. Each held-out action stands for one, as
// odd as it is in the nearest class but its own. Since the classes may be few, a part of the
// unknown are taken to be spread over all oddnesses.
class Impostors {
 public:
  Impostors(std::span<const Rehearsed> rehearsed, std::span<const std::vector<Bout>> found,
            std::span<const std::vector<Evidence>> evidence) {
    constexpr double nearer = 0.85;  // classes that are truly left out prove less odd than these
    for (std::size_t i = 0; i < found.size(); ++i) {
      for (std::size_t b = 0; b < found[i].size(); ++b) {
        const int state = rehearsed[i].passage->state((found[i][b].start + found[i][b].end) / 2);
        auto others = evidence[i][b].oddness;
        if (state < 0 || others.size() < 2) continue;
        others.erase(others.begin() + state / phases);
        oddness_.push_back(nearer * std::ranges::min(others));
      }
    }
  }

  double admitted(double most) const {
    const double spread = 1 - std::min(std::sqrt(0.4 / most), 1.0);
    if (oddness_.empty()) return spread;
    const auto count = std::ranges::count_if(oddness_, [&](double one) { return one <= most; });
    return 0.25 * spread + 0.75 * static_cast<double>(count) / static_cast<double>(oddness_.size());
  }

 private:
  std::vector<double> oddness_;
};

}  // namespace

Dials climb(std::span<const Knob> knobs, const std::function<double(const Dials&)>& merit,
            const RunOptions& run) {
  constexpr int rounds = 2;
  constexpr double pull = 0.002;  // from the middle to either end of a knob
  Dials dials;
  for (const Knob& knob : knobs) dials[knob.name] = knob.values[knob.values.size() / 2];
  std::map<Dials, double> known;
  for (std::size_t turn = 0; turn < rounds * knobs.size(); ++turn) {
    const Knob& knob = knobs[turn % knobs.size()];
    const auto count = std::ssize(knob.values);
    std::vector<Dials> trials(count, dials);
    std::vector<double> merits(count);
    parallel_for(count, run, {}, [&](std::size_t i) {
      trials[i][knob.name] = knob.values[i];
      const auto found = known.find(trials[i]);
      merits[i] = found != known.end() ? found->second : merit(trials[i]);
    });
    double best = -HUGE_VAL;
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      known[trials[i]] = merits[i];
      const double around =
          merits[std::max<std::ptrdiff_t>(i - 1, 0)] + merits[std::min(i + 1, count - 1)];
      const double worth =
          merits[i] / 2 + around / 4 - pull * std::abs(i - count / 2) / (count / 2.0);
      if (worth <= best) continue;
      best = worth;
      dials = trials[i];
    }
  }
  return dials;
}

double tune(Detector& detector, Mode mode, std::span<const Knob> verdict_knobs,
            std::span<const Rehearsed> rehearsed, double unknowns, const RunOptions& run) {
  const Decoding& decoding = detector.decodings[static_cast<int>(mode)];
  const auto decoded = [&](const Dials& dials) {
    return each_of(rehearsed, [&](const Rehearsed& one) {
      return decode(one, mode, *decoding.make(detector.features.pace, detector.lore, dials));
    });
  };
  Dials& dials = detector.dials[static_cast<int>(mode)];
  dials = climb(
      decoding.knobs, [&](const Dials& trial) { return merit_of(decoded(trial), rehearsed, mode); },
      run);

  const auto found = decoded(dials);
  std::vector<std::vector<Evidence>> evidence(found.size());
  parallel_for(found.size(), run, {}, [&](std::size_t i) {
    for (const Bout& bout : found[i])
      evidence[i].emplace_back(bout, rehearsed[i].feed, mode, detector.gallery_for(mode),
                               rehearsed[i].passage->fold);
  });
  const auto merit = [&](const Dials& trial) {
    std::vector<std::vector<Bout>> kept(found.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
      for (std::size_t b = 0; b < found[i].size(); ++b) {
        if (const auto label = verdict(evidence[i][b], trial, detector.least_stray))
          kept[i].push_back({*label, found[i][b].start, found[i][b].end});
      }
    }
    return merit_of(kept, rehearsed, mode);
  };
  // Where the gallery cannot tell the classes apart, silence on the unknown would cost too much.
  constexpr double least_kept = 0.75;
  const double unguarded = merit_of(found, rehearsed, mode);
  const Impostors impostors(rehearsed, found, evidence);
  dials.merge(climb(
      verdict_knobs,
      [&](const Dials& trial) {
        const double own = merit(trial);
        const double admitted =
            own < least_kept * unguarded ? 1 : impostors.admitted(trial.at("oddness"));
        // New people are odder than any that were held out.
        const double shut_out = 0.1 / std::pow(std::max(trial.at("oddness"), 0.5), 2);
        return own * (1 - shut_out) / (1 + unknowns * admitted / 2);
      },
      run));
  return merit(dials);
}

}  // namespace skelkern::sequence
