#pragma once

#include <armadillo>

namespace skelkern {

struct PrincipalAxes {
  arma::fmat axes{};       ///< width × count, the widest first.
  arma::fvec variances{};  ///< Along each.
};

/// The `count` directions in which centred samples, width × any, spread most; fewer if the width is
/// less. Found by subspace iteration, so axes of like variance may come out mixed.
PrincipalAxes principal_axes(const arma::fmat& samples, std::size_t count);

}  // namespace skelkern
