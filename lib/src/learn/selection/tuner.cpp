#include "learn/selection/tuner.hpp"

#include <fmt/core.h>

#include <numeric>

#include "learn/solvers/ridge.hpp"

namespace skelkern {
namespace {

constexpr int most_steps = 2;

std::vector<Choice> choices_of(const Mixture& mixture, const Columns& columns,
                               const Tuning& tuning) {
  std::vector<Choice> choices;
  if (tuning.mirrors.size() > 1 && !columns.mirror.empty()) {
    const bool whole = mixture.mirror == 0 || mixture.mirror == 1;
    choices.push_back({"mirror", whole ? fmt::format("{}", mixture.mirror == 1)
                                       : fmt::format("{}", mixture.mirror)});
  }
  if (!tuning.weights || columns.parts.size() < 2) return choices;
  const double total = std::accumulate(mixture.weights.begin(), mixture.weights.end(), 0.0);
  for (std::size_t part = 0; part < columns.parts.size(); ++part) {
    choices.push_back({"weight of " + columns.parts[part].name,
                       fmt::format("{:.2f}", mixture.weights[part] / total)});
  }
  return choices;
}

}  // namespace

Tuned tune_mixture(const Fusion& fusion, const TrainingSet& set, std::size_t whole,
                   const Columns& columns, const Tuning& tuning, double c) {
  Tuned best{.merit = -arma::datum::inf};
  arma::mat best_scores;
  const auto improves = [&](const Mixture& mixture) {
    arma::mat scores = held_out_ridge_scores(fusion.kernel(fusion.metric(mixture)), set, c);
    const double merit = set.target->merit({scores.memptr(), scores.n_elem});
    if (merit <= best.merit) return false;
    best = {mixture, merit};
    best_scores = std::move(scores);
    return true;
  };

  Mixture start;
  for (const auto& part : columns.parts) start.weights.push_back(part.weight);
  for (const double mirror : columns.mirror.empty() ? std::vector{0.0} : tuning.mirrors)
    improves({start.weights, mirror});
  for (std::size_t part = 0;
       tuning.weights && columns.parts.size() > 1 && part < columns.parts.size(); ++part) {
    // Halves the weight for as long as that helps, or else doubles it. Few subjects give a noisy
    // merit, so the steps are few and coarse.
    const auto walks = [&](double factor) {
      int steps = 0;
      for (Mixture next = best.mixture; steps < most_steps; ++steps) {
        next.weights[part] *= factor;
        if (!improves(next)) break;
      }
      return steps > 0;
    };
    if (!walks(0.5)) walks(2);
  }
  best.sharpness = set.target->sharpness({best_scores.memptr(), best_scores.n_elem});
  best.choices = choices_of(best.mixture, columns, tuning);
  if (set.size() < whole)
    best.choices.push_back({"tuning sample", fmt::format("{} of {} clips", set.size(), whole)});
  return best;
}

}  // namespace skelkern
