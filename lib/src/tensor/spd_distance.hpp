#pragma once

#include <armadillo>

namespace skelkern {

enum class SpdDistance {
  euclidean,        ///< ‖A − B‖
  log_euclidean,    ///< ‖log A − log B‖
  power_euclidean,  ///< ‖A^γ − B^γ‖/γ
  cholesky,         ///< ‖chol A − chol B‖
  airm,             ///< ‖log(A^−½·B·A^−½)‖
  jbld,             ///< The root of log|(A + B)/2| − log|AB|/2
};

/// A matrix, made ready to be compared with many others under one SpdMetric.
struct SpdPoint {
  arma::mat form{};    ///< Its image in a flat space; for AIRM and JBLD, R with R·Rᵀ the matrix.
  double log_det = 0;  ///< log|I + matrix/ridge|
};

/// A distance between positive semi-definite matrices. Each has ridge·I added first, so that
/// singular ones are a finite way apart.
struct SpdMetric {
  SpdDistance distance = SpdDistance::log_euclidean;
  double ridge = 1e-3;  ///< Above 0.
  double gamma = 0.5;

  /// Eigenvalues that are negative, or lost in single-precision rounding, count as 0.
  SpdPoint point(const arma::mat& matrix) const;
  /// AIRM and JBLD take the Nyström projection if the two ranks add up to less than the side.
  double squared(const SpdPoint& a, const SpdPoint& b) const;
};

/// The Nyström projection of the n columns of X onto their own span: n × n, with the same dot
/// products. It is (XᵀX)^½ up to a rotation, to which AIRM and JBLD are blind.
arma::mat nystrom_projection(const arma::mat& columns);

}  // namespace skelkern
