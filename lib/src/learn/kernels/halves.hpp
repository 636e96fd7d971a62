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

/// `parity` is 1 for the half that a mirror leaves alone, and −1 for the half that it negates.
/// With no mirror map, the even half is the whole.
std::vector<HalfColumn> half_columns(const Part& part, const MirrorMap& mirror, int parity);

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
  void to_features(std::span<const float> values, std::span<float> features) const;

 private:
  std::vector<Half> halves_;
  std::vector<HalfColumn> coordinates_;
};

}  // namespace skelkern
