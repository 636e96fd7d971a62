#include "learn/solvers/fused_set.hpp"

#include <cblas.h>

#include <utility>

#include "base/parallel.hpp"
#include "base/places.hpp"
#include "learn/solvers/linear_classifier.hpp"
#include "learn/solvers/memory_plan.hpp"

namespace skelkern {
namespace {

struct FusedFindings {
  Tuned tuned{};
  bool centred = false;
};

// In the basis of the halves: coefficientsᵀ·(X − mean), and below that the mean.
std::vector<float> combined_rows(const HalfRows& halves, std::span<const std::size_t> rows,
                                 const arma::fmat& coefficients, const RunOptions& run) {
  constexpr std::size_t batch = 64;
  const std::size_t size = halves.basis().size();
  std::vector<float> sums((coefficients.n_cols + 1) * size);
  parallel_for(halves.panels().size(), run, {}, [&](std::size_t index) {
    const HalfRows::Panel& panel = halves.panels()[index];
    arma::fmat offsets(panel.width, batch, arma::fill::none);
    arma::vec total(panel.width, arma::fill::zeros);
    for (const std::size_t row : rows) {
      halves.get(index, row, offsets.memptr());
      for (std::size_t i = 0; i < panel.width; ++i) total[i] += offsets[i];
    }
    const auto mean = arma::conv_to<arma::fvec>::from(total / static_cast<double>(rows.size()));
    std::ranges::copy(mean, &sums[coefficients.n_cols * size + panel.first]);
    for (std::size_t first = 0; first < rows.size(); first += batch) {
      const std::size_t count = std::min(batch, rows.size() - first);
      for (std::size_t i = 0; i < count; ++i) {
        halves.get(index, rows[first + i], offsets.colptr(i));
        offsets.col(i) -= mean;
      }
      cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, coefficients.n_cols, panel.width,
                  count, 1, coefficients.memptr() + first, coefficients.n_rows, offsets.memptr(),
                  panel.width, 1, &sums[panel.first], size);
    }
  });
  return sums;
}

// Turns dual machines into directions in feature space, Σᵢ coefficientᵢ·G·(xᵢ − mean) over the
// training `rows`, so that a model need not keep its support vectors.
LinearWeights primal_weights(const HalfRows& halves, const Columns& columns,
                             std::span<const std::size_t> rows, const Metric& metric,
                             const Machines& machines, const RunOptions& run) {
  const std::size_t width = columns.size();
  LinearWeights weights{
      .strategy = machines.strategy,
      .metric = metric,
      .mean = {{width}, std::vector<float>(width)},
      .bias = {{machines.bias.n_elem}, {machines.bias.begin(), machines.bias.end()}}};
  auto coefficients = arma::conv_to<arma::fmat>::from(machines.coefficients);
  if (coefficients.n_cols > rows.size()) {
    weights.mixing = {{coefficients.n_cols, rows.size()},
                      {machines.coefficients.begin(), machines.coefficients.end()}};
    coefficients.eye(rows.size(), rows.size());
  }
  const auto combined = combined_rows(halves, rows, coefficients, run);
  const HalfBasis& basis = halves.basis();
  const auto combined_row = [&](std::size_t row) {
    return std::span(&combined[row * basis.size()], basis.size());
  };
  basis.point_to_features(combined_row(coefficients.n_cols), weights.mean.values);
  weights.directions = {{coefficients.n_cols, width},
                        std::vector<float>(coefficients.n_cols * width)};
  parallel_for(coefficients.n_cols, run, {}, [&](std::size_t row) {
    std::vector<float> direction(width);
    basis.direction_to_features(combined_row(row), direction);
    metric.apply(columns, direction, weights.direction(row));
  });
  return weights;
}

}  // namespace

Samples with_grams(Samples samples, std::span<const std::size_t> rows, const RunOptions& run,
                   std::span<const float> origin) {
  samples.halves =
      std::make_shared<const HalfRows>(*samples.features, rows, *samples.columns, run, origin);
  samples.grams = std::make_shared<const std::vector<Gram>>(gram_matrices(*samples.halves, run));
  return samples;
}

void prepare_grams(Samples& samples, const RunOptions& run) {
  if (samples.source) samples.features = std::exchange(samples.source, nullptr);
  const auto all = first_places(samples.features->rows());
  if (!samples.grams) samples = with_grams(samples, all, run);
  const int room = kernels_in_memory(all.size(), *samples.columns, run);
  const std::vector<double> every_part(samples.grams->size(), 1);
  // Each set may then need a kernel of its own.
  if (room < thread_count(run) && Fusion(*samples.grams, all).blurs(every_part))
    samples.most_at_once = room;
}

FusedSet::FusedSet(Samples samples, const TrainingSet& set, const Tuning& tuning,
                   Findings& findings, const RunOptions& run, double c, std::size_t most_tuned)
    : samples_(std::move(samples)), set_(set), fusion_(*samples_.grams, set.rows) {
  const auto tune = [&] {
    const TrainingSet sample = set.sample(most_tuned);
    return tune_mixture(set.size() > most_tuned ? Fusion(*samples_.grams, sample.rows) : fusion_,
                        sample, set.size(), *samples_.columns, tuning, c);
  };
  bool centred_here = false;  // and not by an earlier trial that left its findings
  const auto found = findings.once([&] {
    const Tuned rough = tune();
    centred_here = fusion_.blurs(rough.mixture.weights);
    if (centred_here) centre_on_training(run);
    return FusedFindings{centred_here ? tune() : rough, centred_here};
  });
  if (found.centred && !centred_here) centre_on_training(run);
  tuned_ = found.tuned;
  metric_ = fusion_.metric(tuned_.mixture);
}

// Rounds each row's difference from a training row. The shared Gram matrices cannot do that, as any
// row may be some set's test clip.
void FusedSet::centre_on_training(const RunOptions& run) {
  const auto rows = samples_.halves->chosen();
  require_memory_for_own_kernel(rows.size(), *samples_.columns, run);
  std::vector<float> scratch;
  const auto origin = samples_.features->row(rows[set_.rows.front()], scratch);
  samples_ = with_grams(samples_, rows, run, origin);
  fusion_ = Fusion(*samples_.grams, set_.rows);
}

Fit FusedSet::fit(Machines machines, double sharpness, const RunOptions& run) const {
  const auto owner = shared_from_this();
  const auto shared = std::make_shared<const Machines>(std::move(machines));
  const auto score = [owner, shared](std::span<const std::size_t> rows) {
    return shared->scores(owner->kernel(rows));
  };
  const auto classifier = [this, owner, shared, &run] {
    Machines unnormalised = *shared;
    unnormalised.coefficients.each_col() %= fusion_.inverse_lengths(metric_);
    return make_linear_classifier(
        primal_weights(*samples_.halves, *samples_.columns, set_.rows, metric_, unnormalised, run),
        samples_.columns, shared->outputs());
  };
  return {sharpness, score, classifier};
}

}  // namespace skelkern
