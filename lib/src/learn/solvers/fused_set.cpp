#include "learn/solvers/fused_set.hpp"

#include <cblas.h>

#include "base/parallel.hpp"
#include "learn/solvers/linear_classifier.hpp"

namespace skelkern {
namespace {

std::vector<float> mean_row(const Features& features, std::span<const std::size_t> rows) {
  std::vector<double> sum(features.columns());
  std::vector<float> scratch;
  for (const std::size_t index : rows) {
    const auto row = features.row(index, scratch);
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += row[i];
  }
  for (double& value : sum) value /= static_cast<double>(rows.size());
  return {sum.begin(), sum.end()};
}

// coefficientsᵀ·(X − mean), a batch of rows at a time, and strips of columns in parallel.
std::vector<float> combined_rows(const Features& features, std::span<const std::size_t> rows,
                                 const std::vector<float>& mean, const arma::fmat& coefficients,
                                 const RunOptions& run) {
  constexpr std::size_t batch = 64;
  constexpr std::size_t strip = 4096;
  const std::size_t width = mean.size();
  std::vector<float> sums(coefficients.n_cols * width);
  std::vector<float> offsets(batch * width);
  for (std::size_t first = 0; first < rows.size(); first += batch) {
    const std::size_t count = std::min(batch, rows.size() - first);
    parallel_for(count, run, {}, [&](std::size_t i) {
      std::vector<float> scratch;
      const auto row = features.row(rows[first + i], scratch);
      std::transform(row.begin(), row.end(), mean.begin(), &offsets[i * width], std::minus<>());
    });
    parallel_for((width + strip - 1) / strip, run, {}, [&](std::size_t s) {
      cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, coefficients.n_cols,
                  std::min(strip, width - s * strip), count, 1, coefficients.memptr() + first,
                  coefficients.n_rows, &offsets[s * strip], width, 1, &sums[s * strip], width);
    });
  }
  return sums;
}

// Turns dual machines into directions in feature space, Σᵢ coefficientᵢ·G·(xᵢ − mean) over the
// training `rows`, so that a model need not keep its support vectors.
LinearWeights primal_weights(const Features& features, const Columns& columns,
                             std::span<const std::size_t> rows, const Metric& metric,
                             const Machines& machines, const RunOptions& run) {
  const std::size_t width = columns.size();
  LinearWeights weights{
      .strategy = machines.strategy,
      .metric = metric,
      .mean = {{width}, mean_row(features, rows)},
      .bias = {{machines.bias.n_elem}, {machines.bias.begin(), machines.bias.end()}}};
  auto coefficients = arma::conv_to<arma::fmat>::from(machines.coefficients);
  if (coefficients.n_cols > rows.size()) {
    weights.mixing = {{coefficients.n_cols, rows.size()},
                      {machines.coefficients.begin(), machines.coefficients.end()}};
    coefficients.eye(rows.size(), rows.size());
  }
  weights.directions = {{coefficients.n_cols, width},
                        combined_rows(features, rows, weights.mean.values, coefficients, run)};
  parallel_for(coefficients.n_cols, run, {}, [&](std::size_t row) {
    const auto direction = weights.direction(row);
    metric.apply(columns, std::vector<float>(direction.begin(), direction.end()), direction);
  });
  return weights;
}

}  // namespace

void prepare_grams(Samples& samples, const RunOptions& run) {
  if (samples.grams) return;
  const auto matrix = in_memory(samples.features, run);
  samples.features = matrix;
  samples.grams =
      std::make_shared<const std::vector<Gram>>(gram_matrices(*matrix, *samples.columns, run));
}

FusedSet::FusedSet(const Samples& samples, const TrainingSet& set, const Tuning& tuning,
                   Findings& findings, double c, std::size_t most_tuned)
    : samples_(samples), set_(set) {
  tuned_ = findings.once([&] {
    const TrainingSet sample = set.sample(most_tuned);
    fusion_.emplace(*samples.grams, sample.rows);
    return tune_mixture(*fusion_, sample, set.size(), *samples.columns, tuning, c);
  });
  if (!fusion_ || set.size() > most_tuned) fusion_.emplace(*samples.grams, set.rows);
  metric_ = fusion_->metric(tuned_.mixture);
}

Fit FusedSet::fit(Machines machines, double sharpness, const RunOptions& run) const {
  const auto owner = shared_from_this();
  const auto shared = std::make_shared<const Machines>(std::move(machines));
  const auto score = [owner, shared](std::span<const std::size_t> rows) {
    return shared->scores(owner->kernel(rows));
  };
  const auto classifier = [this, owner, shared, &run] {
    Machines unnormalised = *shared;
    unnormalised.coefficients.each_col() %= fusion_->inverse_lengths(metric_);
    return make_linear_classifier(primal_weights(*samples_.features, *samples_.columns, set_.rows,
                                                 metric_, unnormalised, run),
                                  samples_.columns, shared->outputs());
  };
  return {sharpness, score, classifier};
}

}  // namespace skelkern
