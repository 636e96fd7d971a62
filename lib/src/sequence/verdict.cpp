#include "sequence/verdict.hpp"

namespace skelkern::sequence {

Evidence::Evidence(const Bout& bout, const ScoreFeed& feed, Mode mode, const Gallery& gallery,
                   int without_fold)
    : decoded(bout.label), scores(feed.states() / phases), distances(scores.size(), HUGE_VAL) {
  const Pace& pace = feed.features().pace;
  const TickIndex first = std::max(bout.start, bout.end - pace.ticks(pace.longest));
  const TickIndex first_scored = mode == Mode::early ? bout.end : first;
  for (TickIndex at = first_scored; at <= bout.end; ++at) {
    const auto own = feed.class_scores(at, bout.end - at + feed.wait(mode));
    for (std::size_t c = 0; c < own.size(); ++c) scores[c] += own[c];
  }
  for (double& score : scores) score /= static_cast<double>(bout.end - first_scored + 1);
  const TickShape& shape = feed.features().shape;
  const TickIndex faced_from = std::max<TickIndex>(first - pace.ticks(2 * pace.action), 0);
  for (int person = 0; person < shape.people; ++person) {
    const auto own = gallery.class_distances(
        signature(feed.ticks(), faced_from, first, bout.end, shape, person), without_fold);
    for (std::size_t c = 0; c < own.size(); ++c) distances[c] = std::min(distances[c], own[c]);
  }
  for (std::size_t c = 0; c < distances.size(); ++c)
    oddness.push_back(distances[c] / gallery.usual());
  stray = sequence::stray(feed.ticks(), first, bout.end, shape);
  if (mode == Mode::early) stray *= 3;  // it has made only a part of its way
}

std::optional<int> verdict(const Evidence& evidence, const Dials& dials,
                           std::span<const double> least_stray) {
  const double trust = dials.at("trust");
  const auto support = [&](int c) {
    return std::log(evidence.scores[c] + 0.02) - trust * evidence.distances[c] +
           (c == evidence.decoded ? 0.5 : 0);
  };
  int best = evidence.decoded;
  for (int c = 0; trust > 0 && c < std::ssize(evidence.scores); ++c)
    best = support(c) > support(best) ? c : best;
  if (evidence.oddness[best] > dials.at("oddness") || evidence.stray < least_stray[best])
    return std::nullopt;
  return best;
}

std::vector<Knob> read_verdict(const Settings& settings) {
  return {read_knob(settings, {"trust", {0, 100}, {0, 3, 8}}),
          read_knob(settings, {"oddness",
                               {0, 1e6},
                               {0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.35, 1.5, 1.75, 2, 2.5, 3, 4, 6,
                                10, 1000}})};
}

}  // namespace skelkern::sequence
