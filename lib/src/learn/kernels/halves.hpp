#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "learn/columns.hpp"

namespace skelkern {

/// The orthonormal basis in which each part's halves lie apart, so that a Metric only scales them.
/// A mirror leaves the even half alone, and negates the odd. With no mirror map, all is even.
class HalfBasis {
 public:
  struct Half {
    std::size_t part = 0;
    bool odd = false;
    std::size_t first = 0;
    std::size_t size = 0;
    double origin_square = 0;  ///< The squared length of the origin within it.
  };

  /// Each half is padded with zeros to a multiple of `alignment`.
  HalfBasis(const Columns& columns, std::size_t alignment);

  std::size_t size() const { return size_; }
  const std::vector<Half>& halves() const { return halves_; }

  /// Rounding about a point among the rows keeps their differences, however slight those are.
  void move_origin(std::span<const float> features);

  void from_features(std::span<const float> features, std::span<float> values) const;
  void point_to_features(std::span<const float> values, std::span<float> features) const;
  void direction_to_features(std::span<const float> values, std::span<float> features) const;

 private:
  // Columns whose sums with their twins, and whose differences from them, lie one after another.
  struct Run {
    std::vector<std::uint32_t> columns{};
    std::vector<std::uint32_t> twins{};  // empty if they are their own
    std::size_t sums = 0;
    std::size_t differences = 0;
  };

  std::vector<Half> halves_;
  std::vector<Run> runs_;
  std::vector<std::size_t> padding_;
  std::size_t size_ = 0;
  std::vector<float> origin_;  // empty until it is moved
};

}  // namespace skelkern
