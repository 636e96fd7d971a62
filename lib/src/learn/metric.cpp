#include "learn/metric.hpp"

#include <cblas.h>

#include <algorithm>
#include <cmath>

namespace skelkern {

double dot(std::span<const float> x, std::span<const float> y) {
  constexpr std::size_t stretch = 4096;  // single precision is enough for this many terms
  double sum = 0;
  for (std::size_t first = 0; first < x.size(); first += stretch) {
    const int count = static_cast<int>(std::min(stretch, x.size() - first));
    sum += cblas_sdot(count, &x[first], 1, &y[first], 1);
  }
  return sum;
}

void Metric::apply(const Columns& columns, std::span<const float> x, std::span<float> out) const {
  const auto& map = columns.mirror;
  for (std::size_t p = 0; p < scales.size(); ++p) {
    const std::size_t first = columns.parts[p].first;
    const std::size_t end = first + columns.parts[p].size;
    const auto other = static_cast<float>(map.empty() ? 0 : scales[p] * mirror / 2);
    const auto own = static_cast<float>(scales[p]) - other;
    for (std::size_t i = first; i < end; ++i) out[i] = own * x[i];
    if (other == 0) continue;
    for (std::size_t i = first; i < end; ++i) out[i] += other * map.sign[i] * x[map.twin[i]];
  }
}

double Metric::length(const Columns& columns, std::span<const float> x) const {
  std::vector<float> mapped(x.size());
  apply(columns, x, mapped);
  return std::sqrt(std::max(dot(x, mapped), 0.0));
}

}  // namespace skelkern
