#include "descriptor/coding.hpp"

#include <algorithm>
#include <numeric>

namespace skelkern {

PivotMap read_space_map(const Settings& settings, const PivotMap& fallback) {
  const double range = settings.number("range", fallback.high, {1e-3, 1e4});
  return {settings.integer("pivots", fallback.pivots, {0, most_pivots}),
          settings.number("sigma", fallback.sigma, {1e-3, 1e4}), -range, range};
}

PivotMap read_time_map(const Settings& settings, const PivotMap& fallback) {
  return {settings.integer("pivots", fallback.pivots, {1, most_pivots}),
          settings.number("sigma", fallback.sigma, {1e-3, 100}), 0, 1};
}

std::vector<float> free_of_tempo(std::vector<float> rates) {
  constexpr std::size_t abreast = 8;  // one sum would wait for each addition
  std::array<double, abreast> sums{};
  const auto count = static_cast<double>(
      std::ranges::count_if(rates, [](float rate) { return !std::isnan(rate); }));
  const std::size_t size = rates.size();
  rates.resize((size + abreast - 1) / abreast * abreast);
  for (std::size_t first = 0; first < size; first += abreast) {
    for (std::size_t i = 0; i < abreast; ++i)
      sums[i] += std::max(0.0F, rates[first + i] * rates[first + i]);  // 0 for NaN
  }
  rates.resize(size);
  const double squares = std::reduce(sums.begin(), sums.end());
  const auto scale = static_cast<float>(1 / (2 * std::sqrt(squares / std::max(count, 1.0)) + 1e-6));
  for (float& rate : rates) rate *= scale;
  return rates;
}

MirrorMap mirrored_points(const std::vector<Channel>& channels, int axes) {
  MirrorMap mirror;
  for (std::size_t c = 0; c < channels.size(); ++c) {
    const PivotMap& map = channels[c].map;
    const bool negated = c % axes == 0;
    const std::size_t first = mirror.twin.size();
    for (int k = 0; k < map.size(); ++k)
      mirror.add(first + (negated ? map.size() - 1 - k : k), negated && map.pivots == 0 ? -1 : 1);
  }
  return mirror;
}

}  // namespace skelkern
