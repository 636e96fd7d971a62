#include "learn/kernels/half_rows.hpp"

#include <cblas.h>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "learn/kernels/metric.hpp"

namespace skelkern {
namespace {

constexpr std::size_t widest_panel = 2048;

// Rows that lay a power of two apart would share their places in the cache.
std::size_t row_step(const HalfRows::Panel& panel) {
  return panel.width | ShortRows::width_multiple;
}

// Returns the unit of the codes.
float round_to_shorts(std::span<const float> values, std::int16_t* codes) {
  constexpr float longest = 46000;  // whose square is under 2³¹
  constexpr float largest = 32700;
  constexpr float rounder = 0x1.8p23F;  // adding it leaves the nearest integer in the low bits
  const auto length = static_cast<float>(std::sqrt(dot(values, values)));
  const float peak = values[cblas_isamax(static_cast<int>(values.size()), values.data(), 1)];
  const float unit = std::max(length / longest, std::abs(peak) / largest);
  const float factor = length > 1e-15F ? 1 / unit : 0;
  for (const float value : values)
    *codes++ = static_cast<std::int16_t>(std::bit_cast<std::uint32_t>(value * factor + rounder));
  return unit;
}

}  // namespace

HalfRows::HalfRows(const Features& features, std::span<const std::size_t> rows,
                   const Columns& columns, const RunOptions& run, std::span<const float> origin)
    : chosen_(rows.begin(), rows.end()), basis_(columns, ShortRows::width_multiple) {
  if (!origin.empty()) basis_.move_origin(origin);
  std::size_t size = 0;
  for (std::size_t half = 0; half < basis_.halves().size(); ++half) {
    const HalfBasis::Half& own = basis_.halves()[half];
    for (std::size_t done = 0; done < own.size; done += widest_panel) {
      panels_.push_back({half, own.first + done, std::min(widest_panel, own.size - done), size});
      size += rows.size() * row_step(panels_.back());
    }
  }
  require_memory(size * sizeof(std::int16_t),
                 fmt::format("holding {} clips of {} dimensions", rows.size(), columns.size()),
                 run);
  values_ = huge_array<std::int16_t>(size);
  // A row lies in every panel, and threads that first met a huge page together would each clear it.
  parallel_for(panels_.size(), run, {},
               [&](std::size_t panel) { values_[panels_[panel].offset] = 0; });
  units_.resize(panels_.size() * rows.size());
  features.visit(rows, run,
                 [&](std::size_t place, std::span<const float> row) { put(place, row); });
}

void HalfRows::put(std::size_t row, std::span<const float> features) {
  const auto all = std::make_unique_for_overwrite<float[]>(basis_.size());
  basis_.from_features(features, {all.get(), basis_.size()});
  for (std::size_t index = 0; index < panels_.size(); ++index) {
    const Panel& panel = panels_[index];
    const std::span values(&all[panel.first], panel.width);
    units_[index * rows() + row] =
        round_to_shorts(values, &values_[panel.offset + row * row_step(panel)]);
  }
}

ShortRows HalfRows::block(std::size_t panel, std::size_t first_row, std::size_t count) const {
  const Panel& own = panels_[panel];
  return {&values_[own.offset + first_row * row_step(own)], &units_[panel * rows() + first_row],
          static_cast<int>(count), own.width, row_step(own)};
}

void HalfRows::get(std::size_t panel, std::size_t row, float* values) const {
  const ShortRows own = block(panel, row, 1);
  std::transform(own.values, own.values + own.width, values,
                 [unit = *own.units](std::int16_t code) { return unit * code; });
}

}  // namespace skelkern
