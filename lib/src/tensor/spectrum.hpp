#pragma once

#include <armadillo>
#include <string_view>

#include "base/fail.hpp"

namespace skelkern {

/// The eigenpairs of a symmetric matrix, with the values rising.
template <class Real>
struct Spectrum {
  arma::Col<Real> values;
  arma::Mat<Real> vectors;

  /// If LAPACK fails, throws Error: `subject` did not converge.
  Spectrum(const arma::Mat<Real>& matrix, std::string_view subject) {
    if (!arma::eig_sym(values, vectors, matrix)) fail("{} did not converge", subject);
  }

  /// The matrix with `function` applied to each eigenvalue.
  template <class Function>
  arma::Mat<Real> mapped(const Function& function) const {
    arma::Mat<Real> scaled = vectors;
    for (arma::uword i = 0; i < scaled.n_cols; ++i) scaled.col(i) *= function(values[i]);
    return scaled * vectors.t();
  }
};

}  // namespace skelkern
