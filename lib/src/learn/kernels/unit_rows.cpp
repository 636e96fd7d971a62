#include "learn/kernels/unit_rows.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"

namespace skelkern {

UnitRows::UnitRows(const NarrowRows& rows, const HalfBasis& basis, const Metric& metric,
                   const RunOptions& run)
    : rows_(rows), basis_(basis), inverse_lengths_(rows.rows(), 1) {
  for (const auto& half : basis.halves()) {
    const double factor = metric.scales[half.part] * (half.odd ? 1 - metric.mirror : 1);
    for (std::size_t done = 0; factor > 0 && done < half.size; done += strip_width) {
      strips_.push_back({half.first + done, std::min(strip_width, half.size - done),
                         static_cast<float>(std::sqrt(factor))});
    }
  }
  find_mean(run);
  find_lengths(run);
}

void UnitRows::find_mean(const RunOptions& run) {
  constexpr std::size_t lanes = 8;  // fixed, so that the sums do not depend on the thread count
  std::vector<std::vector<double>> sums(lanes, std::vector<double>(width()));
  parallel_for(lanes, run, {}, [&](std::size_t lane) {
    std::vector<float> values(width());
    for (std::size_t row = size() * lane / lanes; row < size() * (lane + 1) / lanes; ++row) {
      rows_.get(row, 0, values);
      for (std::size_t i = 0; i < values.size(); ++i) sums[lane][i] += values[i];
    }
  });
  for (std::size_t i = 0; i < width(); ++i) {
    double sum = 0;
    for (const auto& lane : sums) sum += lane[i];
    mean_.push_back(static_cast<float>(sum / static_cast<double>(size())));
  }
}

void UnitRows::find_lengths(const RunOptions& run) {
  parallel_for(size(), run, {}, [&](std::size_t row) {
    std::vector<float> values;
    double square = 0;
    for (const Strip& strip : strips_) {
      fill({&row, 1}, strip, values);
      square += dot(values, values);
    }
    inverse_lengths_[row] = static_cast<float>(inverse_length(std::sqrt(square)));
  });
}

void UnitRows::fill(std::span<const std::size_t> rows, const Strip& strip,
                    std::vector<float>& block) const {
  block.resize(rows.size() * strip.size);
  const float* mean = &mean_[strip.first];
  for (std::size_t place = 0; place < rows.size(); ++place) {
    float* values = &block[place * strip.size];
    rows_.get(rows[place], strip.first, {values, strip.size});
    const float factor = strip.scale * inverse_lengths_[rows[place]];
    for (std::size_t i = 0; i < strip.size; ++i) values[i] = (values[i] - mean[i]) * factor;
  }
}

void UnitRows::direction(std::span<const float> weights, std::span<float> features) const {
  std::vector<float> scaled(width());
  for (const Strip& strip : strips_) {
    for (std::size_t i = strip.first; i < strip.first + strip.size; ++i) {
      scaled[i] = weights[i] * strip.scale;
    }
  }
  basis_.direction_to_features(scaled, features);
}

}  // namespace skelkern
