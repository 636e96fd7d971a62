#include "tensor/power_norm.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"

namespace skelkern {

double PowerNorm::operator()(double p) const {
  const double size = std::abs(p);
  switch (kind) {
    case PowerKind::gamma:
      return std::copysign(std::pow(size, parameter), p);
    case PowerKind::maxexp:
      return std::copysign(1 - std::pow(1 - std::min(size, 1.0), parameter), p);
    case PowerKind::axmin:
      return std::clamp(parameter * p, -1.0, 1.0);
    case PowerKind::asinhe:
      return std::asinh(parameter * p);
    case PowerKind::sigme:
      break;
  }
  return std::tanh(parameter * p / 2);
}

void PowerNorm::check() const {
  if (kind == PowerKind::gamma && !(parameter >= 0.01 && parameter <= 1))
    fail<UsageError>("gamma is {}; expected 0.01 to 1", parameter);
  if (kind != PowerKind::gamma && !(parameter >= 1 && parameter <= 1e6))
    fail<UsageError>("eta is {}; expected 1 to 1,000,000", parameter);
}

void PowerNorm::apply_to_spectrum(std::span<float> spectrum) const {
  double total = 1;
  if (kind != PowerKind::gamma && kind != PowerKind::asinhe) {
    total = least_trace;
    for (const float value : spectrum) total += std::abs(value);
  }
  for (float& value : spectrum) value = static_cast<float>((*this)(value / total));
}

}  // namespace skelkern
