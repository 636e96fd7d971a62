#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "learn/kernels/halves.hpp"
#include "learn/kernels/metric.hpp"
#include "learn/kernels/narrow_rows.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern {

/// Training rows as the SVM sees them: centred, scaled by the metric and of length 1, so that their
/// dot products are the fused kernel. They are decoded on demand, a strip of columns at a time.
class UnitRows {
 public:
  /// Narrow enough that a block of rows stays in the cache.
  static constexpr std::size_t strip_width = 512;

  struct Strip {
    std::size_t first = 0;
    std::size_t size = 0;
    float scale = 0;
  };

  /// `rows` are in the coordinates of `basis`. Both must outlive this.
  UnitRows(const NarrowRows& rows, const HalfBasis& basis, const Metric& metric,
           const RunOptions& run);

  std::size_t size() const { return rows_.rows(); }
  std::size_t width() const { return basis_.size(); }
  /// The columns that the metric does not silence.
  const std::vector<Strip>& strips() const { return strips_; }

  /// Makes `block` the chosen rows × the strip.
  void fill(std::span<const std::size_t> rows, const Strip& strip, std::vector<float>& block) const;
  void prefetch(std::span<const std::size_t> rows) const { rows_.prefetch(rows); }

  /// For a classifier of plain features: their mean, and the direction that does the work of
  /// `weights`, a sum of these rows.
  void mean(std::span<float> features) const { basis_.point_to_features(mean_, features); }
  void direction(std::span<const float> weights, std::span<float> features) const;

 private:
  void find_mean(const RunOptions& run);
  void find_lengths(const RunOptions& run);

  const NarrowRows& rows_;
  const HalfBasis& basis_;
  std::vector<Strip> strips_;
  std::vector<float> mean_;
  std::vector<float> inverse_lengths_;
};

}  // namespace skelkern
