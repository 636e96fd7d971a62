#include "learn/kernels/metric.hpp"

#include <cblas.h>

#include <algorithm>
#include <cmath>

namespace skelkern {
namespace {

constexpr std::size_t dot_stretch = 4096;  // single precision is enough for this many terms

}  // namespace

double dot(std::span<const float> x, std::span<const float> y) {
  double sum = 0;
  for (std::size_t first = 0; first < x.size(); first += dot_stretch) {
    const int count = static_cast<int>(std::min(dot_stretch, x.size() - first));
    sum += cblas_sdot(count, &x[first], 1, &y[first], 1);
  }
  return sum;
}

std::vector<double> row_dots(std::span<const float> matrix, std::span<const float> y) {
  std::vector<double> sums(matrix.size() / y.size());
  std::vector<float> parts(sums.size());
  for (std::size_t first = 0; !sums.empty() && first < y.size(); first += dot_stretch) {
    const int count = static_cast<int>(std::min(dot_stretch, y.size() - first));
    std::fill(parts.begin(), parts.end(), 0.0F);
    cblas_sgemv(CblasRowMajor, CblasNoTrans, static_cast<int>(sums.size()), count, 1,
                &matrix[first], static_cast<int>(y.size()), &y[first], 1, 1, parts.data(), 1);
    for (std::size_t row = 0; row < sums.size(); ++row) sums[row] += parts[row];
  }
  return sums;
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

std::vector<std::size_t> Metric::normalise(const Columns& columns, std::span<float> x) const {
  constexpr float mostly_faded = 0.5F;
  std::vector<std::size_t> faded;
  std::vector<float> mapped(x.size());
  apply(columns, x, mapped);
  for (std::size_t p = 0; p < reaches.size(); ++p) {
    const auto own = x.subspan(columns.parts[p].first, columns.parts[p].size);
    const auto own_mapped = std::span(mapped).subspan(columns.parts[p].first, own.size());
    const auto factor = reaches[p] == 0 ? 1 : static_cast<float>(fading(p, dot(own, own_mapped)));
    if (factor < mostly_faded) faded.push_back(p);
    for (std::size_t i = 0; factor != 1 && i < own.size(); ++i) {
      own[i] *= factor;
      own_mapped[i] *= factor;
    }
  }
  const auto factor = static_cast<float>(inverse_length(std::sqrt(std::max(dot(x, mapped), 0.0))));
  for (float& value : x) value *= factor;
  return faded;
}

}  // namespace skelkern
