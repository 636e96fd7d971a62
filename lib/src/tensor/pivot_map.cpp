#include "tensor/pivot_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/fail.hpp"

namespace skelkern {

// Outwards from the nearest pivot, so that narrow pivots cannot all underflow. Each entry is its
// neighbour times a ratio, and each ratio the last one times a constant.
void PivotMap::encode(double u, std::span<double> code) const {
  if (pivots <= 1) {
    code[0] = pivots == 0 ? u : 1;
    return;
  }
  const double step = spacing();
  const double place = (std::clamp(u, low - 2 * sigma, high + 2 * sigma) - low) / step;
  const int nearest = static_cast<int>(std::min(pivots - 1.0, std::max(0.0, place + 0.5)));
  const double sharpness = step * step / (sigma * sigma);
  const std::array ratios{std::exp((-2 * (place - nearest) - 1) * sharpness),
                          std::exp((2 * (place - nearest) - 1) * sharpness)};
  const bool between = std::abs(place - nearest) <= 0.5;  // so that neither can overflow
  const double fall = between ? ratios[0] * ratios[1] : std::exp(-2 * sharpness);
  code[nearest] = 1;
  double squares = 1;
  for (const int way : {-1, 1}) {
    double ratio = ratios[way > 0 ? 1 : 0];
    for (int k = nearest + way; k >= 0 && k < pivots; k += way, ratio *= fall) {
      code[k] = code[k - way] * ratio;
      squares += code[k] * code[k];
    }
  }
  const double scale = 1 / std::sqrt(squares);
  for (double& value : code.first(pivots)) value *= scale;
}

std::vector<double> pivot_codes(std::span<const double> values, const PivotMap& map) {
  if (map.pivots < 0 || map.pivots > most_pivots)
    fail<UsageError>("pivots is {}; expected 0 to {}", map.pivots, most_pivots);
  if (!(map.low < map.high && std::isfinite(map.high - map.low)))
    fail<UsageError>("the pivots run from {} to {}; expected low below high", map.low, map.high);
  const double width = map.sigma / (map.high - map.low);
  if (!(width >= 1e-7 && width <= 1e7))
    fail<UsageError>("sigma is {}; expected 1e-7 to 1e7 times the pivots' range", map.sigma);
  const std::size_t size = map.size();
  std::vector<double> codes(values.size() * size, NAN);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isnan(values[i])) map.encode(values[i], std::span(codes).subspan(i * size, size));
  }
  return codes;
}

}  // namespace skelkern
