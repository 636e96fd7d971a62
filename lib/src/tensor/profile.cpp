#include "tensor/profile.hpp"

#include <cblas.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace skelkern {
namespace {

constexpr int table_steps = 512;
// Codes are written this many at a time, each over the spare end of the one before.
constexpr int run = 8;

}  // namespace

ProfilePooler::ProfilePooler(const Channel& value, const PivotMap& time)
    : value_(value),
      time_(time),
      first_(static_cast<float>(value.map.low - 2 * value.map.sigma)),
      rows_a_unit_(
          static_cast<float>(table_steps / (value.map.high + 2 * value.map.sigma - first_))) {
  std::vector<double> code(value.map.size());
  for (int row = 0; row <= table_steps + 1; ++row) {
    value.map.encode(first_ + row / double{rows_a_unit_}, code);
    for (const double entry : code) table_.push_back(static_cast<float>(value.weight * entry));
  }
  table_.resize(table_.size() + run);
}

void ProfilePooler::pool(std::span<const float> values, std::span<const float> trust, int series,
                         std::span<float> profiles) const {
  constexpr int chunk = 64;  // frames
  const int frames = static_cast<int>(values.size()) / series;
  const int pivots = value_.map.size();
  const int width = series * pivots;
  std::vector<float> codes;
  std::vector<float> times;
  std::array<double, most_pivots> time{};
  for (int first = 0; first < frames; first += chunk) {
    const int count = std::min(chunk, frames - first);
    codes.resize(static_cast<std::size_t>(count) * width + run);
    for (int i = 0; i < count * series; ++i) {
      const std::size_t at = static_cast<std::size_t>(first) * series + i;
      const bool seen = !std::isnan(values[at]);
      const float place =
          seen ? std::clamp<float>((values[at] - first_) * rows_a_unit_, 0, table_steps) : 0;
      const int row = static_cast<int>(place);
      const float factor = !seen ? 0 : trust.empty() ? 1 : trust[at];
      const float above = factor * (place - static_cast<float>(row));
      const float* below = &table_[static_cast<std::size_t>(row) * pivots];
      for (int k = 0; k < pivots; k += run) {
        std::array<float, run> mixed{};
        for (int r = 0; r < run; ++r)
          mixed[r] = (factor - above) * below[k + r] + above * below[k + r + pivots];
        std::ranges::copy(mixed, &codes[static_cast<std::size_t>(i) * pivots + k]);
      }
    }
    times.clear();
    for (int frame = first; frame < first + count; ++frame) {
      time_.encode(time_of(frame, frames), time);
      times.insert(times.end(), time.begin(), time.begin() + time_.size());
    }
    cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, width, time_.size(), count,
                1.0F / static_cast<float>(frames), codes.data(), width, times.data(), time_.size(),
                first == 0 ? 0 : 1, profiles.data(), time_.size());
  }
}

}  // namespace skelkern
