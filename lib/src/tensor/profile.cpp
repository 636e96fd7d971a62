#include "tensor/profile.hpp"

#include <cblas.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace skelkern {
namespace {

constexpr int table_steps = 512;
// Codes are written this many at a time, each over the spare end of the one before.
constexpr int run = 4;
using Run = float __attribute__((vector_size(run * sizeof(float))));

Run run_at(const float* entries) {
  Run loaded;
  std::memcpy(&loaded, entries, sizeof loaded);
  return loaded;
}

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

void ProfilePooler::encode(std::span<const float> values, const float* trust, float* codes) const {
  const std::size_t pivots = value_.map.size();
  const float* const table = table_.data();
  const float first = first_;
  const float rows_a_unit = rows_a_unit_;
  for (std::size_t i = 0; i < values.size(); ++i, codes += pivots) {
    const float place = std::min(std::max(0.0F, (values[i] - first) * rows_a_unit),
                                 float{table_steps});  // 0 for NaN
    const int row = static_cast<int>(place);
    const float factor = std::isnan(values[i]) ? 0 : trust == nullptr ? 1 : trust[i];
    const float above = factor * (place - static_cast<float>(row));
    const float* below = table + row * pivots;
    for (std::size_t k = 0; k < pivots; k += run) {
      const Run mixed = (factor - above) * run_at(below + k) + above * run_at(below + k + pivots);
      std::memcpy(codes + k, &mixed, sizeof mixed);
    }
  }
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
    const std::size_t at = static_cast<std::size_t>(first) * series;
    encode(values.subspan(at, static_cast<std::size_t>(count) * series),
           trust.empty() ? nullptr : &trust[at], codes.data());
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
