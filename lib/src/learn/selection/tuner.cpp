#include "learn/selection/tuner.hpp"

#include <fmt/core.h>

#include <numeric>

#include "base/places.hpp"
#include "learn/selection/evidence.hpp"
#include "learn/selection/folds.hpp"
#include "learn/solvers/ridge.hpp"

namespace skelkern {
namespace {

std::vector<Choice> choices_of(const Tuned& tuned, const Columns& columns, const Tuning& tuning) {
  const Mixture& mixture = tuned.mixture;
  std::vector<Choice> choices;
  if (tuning.mirrors.size() > 1 && !columns.mirror.empty()) {
    const bool whole = mixture.mirror == 0 || mixture.mirror == 1;
    choices.push_back({"mirror", whole ? fmt::format("{}", mixture.mirror == 1)
                                       : fmt::format("{}", mixture.mirror)});
  }
  if (!tuning.weights || columns.parts.size() < 2) return choices;
  for (std::size_t part = 0; part < columns.parts.size(); ++part) {
    choices.push_back(
        {"weight of " + columns.parts[part].name, fmt::format("{:.2f}", tuned.shares[part])});
  }
  return choices;
}

// Keeps the best of the mixtures that it is shown.
class Search {
 public:
  Search(const Fusion& fusion, const TrainingSet& set, const Tuning& tuning, double c)
      : fusion_(fusion), set_(set), by_loss_(tuning.by_evidence), c_(c) {}

  const Mixture& best() const { return best_.mixture; }

  bool improves(const Mixture& mixture) {
    arma::mat scores = held_out_ridge_scores(fusion_.kernel(fusion_.metric(mixture)), set_, c_);
    const std::span<const double> all(scores.memptr(), scores.n_elem);
    const double merit = by_loss_ ? -set_.target->loss(all).total() : set_.target->merit(all);
    if (merit <= best_.merit) return false;
    best_ = {mixture, merit};
    scores_ = std::move(scores);
    return true;
  }

  void settle_on(const Mixture& mixture) {
    best_.merit = -arma::datum::inf;
    improves(mixture);
  }

  Tuned result() const {
    Tuned tuned = best_;
    tuned.sharpness = set_.target->sharpness({scores_.memptr(), scores_.n_elem});
    tuned.shares = best().weights;
    const double total = std::accumulate(tuned.shares.begin(), tuned.shares.end(), 0.0);
    for (double& share : tuned.shares) share /= total;
    return tuned;
  }

 private:
  const Fusion& fusion_;
  const TrainingSet& set_;
  bool by_loss_;
  double c_;
  Tuned best_{.merit = -arma::datum::inf};
  arma::mat scores_;
};

// Halves each weight for as long as that helps, or else doubles it. Few subjects give a noisy
// merit, so the steps are few and coarse.
void step_weights(Search& search) {
  constexpr int most_steps = 2;
  for (std::size_t part = 0; part < search.best().weights.size(); ++part) {
    const auto walks = [&](double factor) {
      int steps = 0;
      for (Mixture next = search.best(); steps < most_steps; ++steps) {
        next.weights[part] *= factor;
        if (!search.improves(next)) break;
      }
      return steps > 0;
    };
    if (!walks(0.5)) walks(2);
  }
}

Mixture mixture_by_evidence(const Fusion& fusion, double mirror, const TrainingSet& set,
                            const Columns& columns, double c) {
  Mixture found{weights_by_evidence({fusion.part_kernels(mirror), set, c}, set, columns), mirror};
  for (std::size_t part = 0; part < columns.parts.size(); ++part) {
    if (columns.parts[part].offer > 0 && found.weights[part] > 0) found.wary.push_back(part);
  }
  return found;
}

}  // namespace

Tuned tune_mixture(const Fusion& fusion, TrainingSet set, std::size_t whole, const Columns& columns,
                   const Tuning& tuning, double c) {
  const auto start = each_of(columns.parts, &Part::weight);
  if (tuning.by_evidence && !set.by_subject) {
    const arma::mat kernel = fusion.kernel(fusion.metric({start}));
    set = with_neighbours_together(std::move(set), {kernel.memptr(), kernel.n_elem});
  }
  Search search(fusion, set, tuning, c);
  for (const double mirror : columns.mirror.empty() ? std::vector{0.0} : tuning.mirrors)
    search.improves({start, mirror});
  if (tuning.weights && columns.parts.size() > 1) {
    tuning.by_evidence
        ? search.settle_on(mixture_by_evidence(fusion, search.best().mirror, set, columns, c))
        : step_weights(search);
  }
  Tuned tuned = search.result();
  tuned.choices = choices_of(tuned, columns, tuning);
  if (set.size() < whole)
    tuned.choices.push_back({"tuning sample", fmt::format("{} of {} clips", set.size(), whole)});
  return tuned;
}

}  // namespace skelkern
