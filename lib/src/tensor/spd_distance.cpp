#include "tensor/spd_distance.hpp"

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "tensor/checks.hpp"
#include "tensor/spectrum.hpp"

namespace skelkern {
namespace {

Spectrum<double> spectrum_of(const arma::mat& matrix, double precision) {
  Spectrum<double> spectrum(matrix, "the eigenvalues of a second-order descriptor");
  const double least = precision * std::abs(spectrum.values.back());
  for (double& value : spectrum.values) value = value > least ? value : 0;
  return spectrum;
}

arma::mat lower_factor(arma::mat matrix, double ridge) {
  matrix.diag() += ridge;
  arma::mat factor;
  if (!arma::chol(factor, matrix, "lower"))
    fail("a matrix is singular to within rounding; raise `ridge` above {}", ridge);
  return factor;
}

// With ridge·I + A·Aᵀ = L·Lᵀ, the eigenvalues sought are those of L⁻¹·(ridge·I + B·Bᵀ)·L⁻ᵀ.
double squared_airm(const arma::mat& a, const arma::mat& b, double ridge) {
  const arma::mat whitener = arma::inv(arma::trimatl(lower_factor(a * a.t(), ridge)));
  const arma::mat ratio = whitener * lower_factor(b * b.t(), ridge);
  arma::vec values;
  if (!arma::eig_sym(values, arma::mat(ratio * ratio.t())) || values.front() <= 0)
    fail("AIRM is lost in rounding; raise `ridge` above {}", ridge);
  double sum = 0;
  for (const double value : values) sum += std::pow(std::log(value), 2);
  return sum;
}

// log|I + X·Xᵀ/ridge|, which is also log|I + XᵀX/ridge|: the projection with no root taken.
double relative_log_det(const arma::mat& x, double ridge) {
  const arma::mat factor =
      lower_factor(x.n_cols < x.n_rows ? arma::mat(x.t() * x) : arma::mat(x * x.t()), ridge);
  double sum = 0;
  for (arma::uword i = 0; i < factor.n_rows; ++i)
    sum += std::log(std::pow(factor(i, i), 2) / ridge);
  return sum;
}

std::vector<SpdPoint> checked_points(std::span<const double> matrices, arma::uword side,
                                     const SpdMetric& metric, const RunOptions& run) {
  constexpr double rounding = 1e-4;
  std::vector<SpdPoint> points(whole_count(matrices.size(), side * side, "the matrices"));
  parallel_for(points.size(), run, "preparing matrices", [&](std::size_t i) {
    const arma::mat matrix(&matrices[i * side * side], side, side);
    check_finite(matrix, fmt::format("matrix {}", i));
    const double slack = rounding * arma::abs(matrix).max() + 1e-300;
    arma::mat factor;
    if (!arma::approx_equal(matrix, matrix.t(), "absdiff", slack) ||
        !arma::chol(factor, arma::mat(matrix + slack * arma::eye(side, side))))
      fail("matrix {}: it is not symmetric and positive semi-definite", i);
    points[i] = metric.point(matrix);
  });
  return points;
}

}  // namespace

arma::mat nystrom_projection(const arma::mat& columns) {
  const arma::mat gram = columns.t() * columns;
  arma::mat factor;
  if (arma::chol(factor, gram)) return factor;
  return spectrum_of(gram, 1e-15).mapped([](double value) { return std::sqrt(value); });
}

SpdPoint SpdMetric::point(const arma::mat& matrix) const {
  if (distance == SpdDistance::euclidean) return {matrix};
  const auto spectrum = spectrum_of(matrix, 2e-7);
  if (distance == SpdDistance::log_euclidean)
    return {spectrum.mapped([&](double value) { return std::log(value + ridge); })};
  if (distance == SpdDistance::power_euclidean)
    return {spectrum.mapped([&](double value) { return std::pow(value + ridge, gamma) / gamma; })};
  // The values rise. One column is kept even of a zero matrix.
  arma::uword first = 0;
  while (first + 1 < matrix.n_rows && spectrum.values[first] == 0) ++first;
  arma::mat root = spectrum.vectors.tail_cols(matrix.n_rows - first);
  for (arma::uword i = 0; i < root.n_cols; ++i)
    root.col(i) *= std::sqrt(spectrum.values[first + i]);
  if (distance == SpdDistance::cholesky) return {lower_factor(root * root.t(), ridge)};
  return {root, relative_log_det(root, ridge)};
}

double SpdMetric::squared(const SpdPoint& a, const SpdPoint& b) const {
  if (distance != SpdDistance::airm && distance != SpdDistance::jbld)
    return arma::accu(arma::square(a.form - b.form));
  const arma::mat both = arma::join_rows(a.form, b.form);
  if (distance == SpdDistance::jbld)
    return std::max(relative_log_det(both, 2 * ridge) - (a.log_det + b.log_det) / 2, 0.0);
  if (both.n_cols >= both.n_rows) return squared_airm(a.form, b.form, ridge);
  // Outside their joint span both matrices are ridge·I, which adds nothing to the distance.
  const arma::mat small = nystrom_projection(both);
  return squared_airm(small.head_cols(a.form.n_cols), small.tail_cols(b.form.n_cols), ridge);
}

std::vector<double> spd_distances(std::span<const double> a, std::span<const double> b, int side,
                                  const SpdMeasure& measure, const RunOptions& run) {
  check_side(2, side);
  PowerNorm{PowerKind::gamma, measure.gamma}.check();
  if (!(measure.ridge > 0 && std::isfinite(measure.ridge)))
    fail<UsageError>("ridge is {}; expected a number above 0", measure.ridge);
  const SpdMetric metric{measure};
  const auto from = checked_points(a, side, metric, run);
  const auto to = checked_points(b, side, metric, run);
  require_memory(from.size() * to.size() * sizeof(double), "the distances", run);
  std::vector<double> distances(from.size() * to.size());
  parallel_for(from.size(), run, "comparing matrices", [&](std::size_t i) {
    for (std::size_t j = 0; j < to.size(); ++j)
      distances[i * to.size() + j] = std::sqrt(metric.squared(from[i], to[j]));
  });
  return distances;
}

}  // namespace skelkern
