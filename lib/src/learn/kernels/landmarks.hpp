#pragma once

#include <armadillo>
#include <span>

#include "base/record.hpp"

namespace skelkern {

/// Rows as the columns of a matrix, with no copy.
inline arma::fmat as_columns(std::span<const float> rows, std::size_t width) {
  return {const_cast<float*>(rows.data()), width, rows.size() / width, false, true};
}

inline Array<float> as_array(const arma::fmat& columns) {
  return {{columns.n_cols, columns.n_rows}, {columns.begin(), columns.end()}};
}

/// Kernels around some rows from training: k = (1 + d/4)⁻⁴, where d = ‖metric·(row − landmark)‖.
/// It falls off as exp(−d) does, and costs far less.
class Landmarks {
 public:
  /// `rows` are width × count. The metric is scaled to put them one unit apart on average.
  Landmarks(const arma::fmat& rows, const arma::fmat& metric);
  Landmarks(const Record& record, std::size_t width);

  /// Those of features(): one more than the landmarks.
  std::size_t size() const { return points_.n_cols + 1; }
  const arma::fmat& metric() const { return metric_; }

  /// size() × rows: the kernels less their usual value, which keeps sums precise, and then a 1.
  arma::fmat features(const arma::fmat& rows) const;
  /// The kernels among the landmarks themselves, and 0 for the 1: the norm of a function's weights.
  arma::mat penalty() const;
  /// For each row, the gradient of weightsᵀ·features in the metric's space. Both have a column a
  /// row.
  arma::fmat gradients(const arma::fmat& rows, const arma::fmat& weights) const;
  void save(Record& record) const;

 private:
  arma::fmat placed(const arma::fmat& rows) const;
  arma::fmat nearness(const arma::fmat& places) const;

  arma::fmat metric_;
  arma::fvec origin_;
  arma::fmat points_;
  arma::fvec squares_;
};

}  // namespace skelkern
