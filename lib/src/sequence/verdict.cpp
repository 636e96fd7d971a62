#include "sequence/verdict.hpp"

#include <algorithm>

namespace skelkern::sequence {

VerdictRules::VerdictRules(const Settings& settings)
    : slightest(settings.number("slightest", 0.5, {0, 1})),
      briefest(settings.number("briefest", 0.5, {0, 1})),
      least_probability(settings.number("least-probability", 0.5, {0, 1})),
      least_margin(settings.number("least-margin", -0.2, {-100, 100})),
      beyond_doubt(settings.number("beyond-doubt", 0.8, {0, 1})) {}

std::optional<int> VerdictRules::label(const Bout& bout, double seconds, const Opinion& opinion,
                                       std::span<const double> usual) const {
  if (opinion.margins.empty()) return std::nullopt;
  auto support = opinion.probabilities;
  for (std::size_t c = 0; c < usual.size(); ++c) support[c] *= bout.masses[c];
  const auto best = static_cast<int>(std::ranges::max_element(support) - support.begin());
  if (!usual.empty() && seconds < briefest * usual[best]) return std::nullopt;
  // Probabilities only compare the classes, so an unknown action may well lead in them. But it
  // seldom reaches that class's side of the boundary, where the margin is 0.
  const double excuse = opinion.margins[best] >= least_margin ? 0 : beyond_doubt;
  if (opinion.probabilities[best] < std::max(least_probability, excuse)) return std::nullopt;
  return best;
}

}  // namespace skelkern::sequence
