#pragma once

#include <armadillo>

#include "base/random.hpp"

namespace skelkern::testing {

template <class Real = double>
arma::Mat<Real> noise_matrix(int rows, int columns, int seed) {
  Random random(seed);
  arma::Mat<Real> matrix(rows, columns);
  for (Real& entry : matrix) entry = static_cast<Real>(random.normal());
  return matrix;
}

inline arma::mat moments_of_rank(int side, int rank, int seed) {
  const arma::mat root = noise_matrix(side, rank, seed);
  return root * root.t() / arma::dot(root, root);
}

template <class Real>
double squared_gap(const arma::Mat<Real>& a, const arma::Mat<Real>& b) {
  return arma::accu(arma::square(a - b));
}

}  // namespace skelkern::testing
