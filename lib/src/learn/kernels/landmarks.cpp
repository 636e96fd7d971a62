#include "learn/kernels/landmarks.hpp"

#include <cblas.h>

#include <algorithm>
#include <cmath>

#include "learn/kernels/metric.hpp"
#include "learn/row_learner.hpp"

namespace skelkern {

Landmarks::Landmarks(Array<float> rows) : points_(std::move(rows)) {
  const std::size_t width = points_.shape[1];
  mean_ = {{width}, std::vector<float>(width)};
  std::vector<double> sums(width);
  std::vector<double> counts(width);
  for (std::size_t i = 0; i < points_.values.size(); ++i) {
    if (std::isnan(points_.values[i])) continue;
    sums[i % width] += points_.values[i];
    ++counts[i % width];
  }
  for (std::size_t i = 0; i < width; ++i)
    mean_.values[i] = static_cast<float>(sums[i] / std::max(counts[i], 1.0));
  standardise(points_.values);
  // Two landmarks lie one unit apart on average.
  const double apart =
      2 * dot(points_.values, points_.values) / static_cast<double>(points_.shape[0]);
  scale_ = 1 / std::sqrt(std::max(apart, 1e-6));
  for (float& value : points_.values) value *= static_cast<float>(scale_);
  measure();
}

Landmarks::Landmarks(const Record& record, std::size_t width)
    : mean_(record.array<float>("mean", {width})),
      scale_(number_within(record, "scale", {0, 1e6})),
      points_(record.array<float>("landmarks", {Record::any, width})) {
  measure();
}

void Landmarks::save(Record& record) const {
  record.put("mean", mean_);
  record.put_number("scale", scale_);
  record.put("landmarks", points_);
}

void Landmarks::standardise(std::span<float> rows) const {
  const std::size_t width = mean_.values.size();
  for (std::size_t first = 0; first < rows.size(); first += width) {
    for (std::size_t i = 0; i < width; ++i) {
      float& value = rows[first + i];
      value = std::isnan(value) ? 0 : (value - mean_.values[i]) * static_cast<float>(scale_);
    }
  }
}

void Landmarks::measure() {
  const std::size_t width = mean_.values.size();
  for (std::size_t row = 0; row < points_.shape[0]; ++row) {
    const std::span<const float> point(&points_.values[row * width], width);
    squares_.push_back(static_cast<float>(dot(point, point)));
  }
}

std::vector<float> Landmarks::kernels(std::vector<float> rows) const {
  standardise(rows);
  const std::size_t width = mean_.values.size();
  const std::size_t count = rows.size() / width;
  std::vector<float> kernels(count * size());
  const auto n = static_cast<int>(size());
  const auto k = static_cast<int>(width);
  if (count == 1) {  // a matrix product would copy all the landmarks first
    cblas_sgemv(CblasRowMajor, CblasNoTrans, n, k, 2, points_.values.data(), k, rows.data(), 1, 0,
                kernels.data(), 1);
  } else {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, static_cast<int>(count), n, k, 2,
                rows.data(), k, points_.values.data(), k, 0, kernels.data(), n);
  }
  for (std::size_t row = 0; row < count; ++row) {
    const std::span<const float> own(&rows[row * width], width);
    const auto square = static_cast<float>(dot(own, own));
    float* kernel = &kernels[row * size()];
    constexpr float least = -40;  // spares the sums subnormal numbers, which are slow
    for (std::size_t i = 0; i < size(); ++i)
      kernel[i] = std::exp(std::max(least, kernel[i] - square - squares_[i]));
  }
  return kernels;
}

}  // namespace skelkern
