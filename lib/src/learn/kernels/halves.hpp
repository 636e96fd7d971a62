#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "learn/columns.hpp"

namespace skelkern {

/// A coordinate of the even or the odd half of a descriptor: own·x[column] + other·x[twin].
struct HalfColumn {
  std::uint32_t column;
  std::uint32_t twin;
  float own;
  float other;
};

/// The orthonormal basis in which each part's halves lie apart, so that a Metric only scales them.
class HalfBasis {
 public:
  struct Half {
    std::size_t part = 0;
    bool odd = false;
    std::size_t first = 0;
    std::size_t size = 0;
  };

  /// Each half is padded with zeros to a multiple of `alignment`.
  HalfBasis(const Columns& columns, std::size_t alignment);

  std::size_t size() const { return coordinates_.size(); }
  const std::vector<Half>& halves() const { return halves_; }

  std::vector<float> from_features(std::span<const float> features) const;
  /// Only the coordinates from `first` that fill `values`.
  void from_features(std::span<const float> features, std::size_t first,
                     std::span<float> values) const;
  void to_features(std::span<const float> values, std::span<float> features) const;

 private:
  std::vector<Half> halves_;
  std::vector<HalfColumn> coordinates_;
};

}  // namespace skelkern
