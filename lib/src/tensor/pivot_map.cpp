#include "tensor/pivot_map.hpp"

#include <algorithm>
#include <cmath>

namespace skelkern {

void PivotMap::encode(double u, std::span<double> code) const {
  if (pivots == 0) {
    code[0] = u;
    return;
  }
  code = code.first(pivots);
  u = std::clamp(u, low - 2 * sigma, high + 2 * sigma);
  for (int k = 0; k < pivots; ++k) code[k] = (u - pivot(k)) * (u - pivot(k)) / (sigma * sigma);
  // Measured from the nearest pivot, so that narrow pivots cannot all underflow.
  const double nearest = *std::min_element(code.begin(), code.end());
  double squares = 0;
  for (double& value : code) {
    value = std::exp(nearest - value);
    squares += value * value;
  }
  for (double& value : code) value /= std::sqrt(squares);
}

}  // namespace skelkern
