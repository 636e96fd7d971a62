#include "learn/primal.hpp"

#include <cblas.h>

#include "base/parallel.hpp"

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

}  // namespace

LinearWeights primal_weights(const Features& features, const Columns& columns,
                             std::span<const std::size_t> rows, const Metric& metric,
                             const Machines& machines, const RunOptions& run) {
  const std::size_t width = columns.size();
  LinearWeights weights{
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
    const std::span direction(&weights.directions.values[row * width], width);
    metric.apply(columns, std::vector<float>(direction.begin(), direction.end()), direction);
  });
  return weights;
}

}  // namespace skelkern
