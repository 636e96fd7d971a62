#include "learn/kernels/halves.hpp"

#include <algorithm>
#include <cmath>

namespace skelkern {

// `parity` is 1 for the half that a mirror leaves alone, and −1 for the half that it negates. With
// no mirror map, the even half is the whole.
static std::vector<HalfColumn> half_columns(const Part& part, const MirrorMap& mirror, int parity) {
  const float root_half = std::sqrt(0.5F);
  std::vector<HalfColumn> half;
  for (auto column = static_cast<std::uint32_t>(part.first); column < part.first + part.size;
       ++column) {
    const std::uint32_t twin = mirror.empty() ? column : mirror.twin[column];
    const int sign = parity * (mirror.empty() ? 1 : mirror.sign[column]);
    if (twin == column && sign > 0) half.push_back({column, twin, 1, 0});
    if (twin > column) half.push_back({column, twin, root_half, sign > 0 ? root_half : -root_half});
  }
  return half;
}

HalfBasis::HalfBasis(const Columns& columns, std::size_t alignment) {
  for (std::size_t part = 0; part < columns.parts.size(); ++part) {
    for (const int parity : {1, -1}) {
      auto half = half_columns(columns.parts[part], columns.mirror, parity);
      if (parity < 0 && half.empty()) continue;
      half.resize((half.size() + alignment - 1) / alignment * alignment);
      halves_.push_back({part, parity < 0, coordinates_.size(), half.size()});
      coordinates_.insert(coordinates_.end(), half.begin(), half.end());
    }
  }
}

std::vector<float> HalfBasis::from_features(std::span<const float> features) const {
  std::vector<float> values(size());
  from_features(features, 0, values);
  return values;
}

void HalfBasis::from_features(std::span<const float> features, std::size_t first,
                              std::span<float> values) const {
  std::transform(&coordinates_[first], &coordinates_[first] + values.size(), values.begin(),
                 [x = features.data()](const HalfColumn& c) {
                   return c.own * x[c.column] + c.other * x[c.twin];
                 });
}

void HalfBasis::to_features(std::span<const float> values, std::span<float> features) const {
  std::fill(features.begin(), features.end(), 0.0F);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const HalfColumn& c = coordinates_[i];
    features[c.column] += c.own * values[i];
    features[c.twin] += c.other * values[i];
  }
}

}  // namespace skelkern
