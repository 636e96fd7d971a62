#pragma once

#include <armadillo>

#include "skelkern/tensor.hpp"

namespace skelkern {

/// A matrix, made ready to be compared with many others under one SpdMetric.
struct SpdPoint {
  arma::mat form{};    ///< Its image in a flat space; for AIRM and JBLD, R with R·Rᵀ the matrix.
  double log_det = 0;  ///< log|I + matrix/ridge|
};

struct SpdMetric : SpdMeasure {
  /// Eigenvalues that are negative, or lost in single-precision rounding, count as 0.
  SpdPoint point(const arma::mat& matrix) const;
  /// AIRM and JBLD take the Nyström projection if the two ranks add up to less than the side.
  double squared(const SpdPoint& a, const SpdPoint& b) const;
};

/// The Nyström projection of the n columns of X onto their own span: n × n, with the same dot
/// products. It is (XᵀX)^½ up to a rotation, to which AIRM and JBLD are blind.
arma::mat nystrom_projection(const arma::mat& columns);

}  // namespace skelkern
