#include "learn/kernels/halves.hpp"

#include <array>
#include <numbers>

#include "learn/kernels/metric.hpp"

namespace skelkern {
namespace {

constexpr float root_half = std::numbers::sqrt2_v<float> / 2;

}  // namespace

HalfBasis::HalfBasis(const Columns& columns, std::size_t alignment) {
  const MirrorMap& mirror = columns.mirror;
  for (const Part& part : columns.parts) {
    // By whether the mirror keeps the sign or turns it.
    std::array<Run, 2> pairs;
    std::array<Run, 2> singles;
    for (auto column = static_cast<std::uint32_t>(part.first); column < part.first + part.size;
         ++column) {
      const std::uint32_t twin = mirror.empty() ? column : mirror.twin[column];
      const std::size_t turned = !mirror.empty() && mirror.sign[column] < 0 ? 1 : 0;
      if (twin == column) singles[turned].columns.push_back(column);
      if (twin <= column) continue;
      pairs[turned].columns.push_back(column);
      pairs[turned].twins.push_back(twin);
    }
    for (const std::size_t odd : {0, 1}) {
      const std::size_t first = size_;
      for (const std::size_t turned : {0, 1}) {
        (odd == turned ? pairs[turned].sums : pairs[turned].differences) = size_;
        size_ += pairs[turned].columns.size();
      }
      singles[odd].sums = size_;
      size_ += singles[odd].columns.size();
      while (size_ % alignment != 0) padding_.push_back(size_++);
      if (odd == 0 || size_ > first)
        halves_.push_back({static_cast<std::size_t>(&part - columns.parts.data()), odd == 1, first,
                           size_ - first});
    }
    runs_.insert(runs_.end(), pairs.begin(), pairs.end());
    runs_.insert(runs_.end(), singles.begin(), singles.end());
  }
}

void HalfBasis::move_origin(std::span<const float> features) {
  std::vector<float> origin(size_);
  origin_.clear();
  from_features(features, origin);
  for (Half& half : halves_) {
    const auto own = std::span(origin).subspan(half.first, half.size);
    half.origin_square = dot(own, own);
  }
  origin_ = std::move(origin);
}

void HalfBasis::from_features(std::span<const float> features, std::span<float> values) const {
  for (const std::size_t place : padding_) values[place] = 0;
  for (const Run& run : runs_) {
    float* sums = values.data() + run.sums;
    float* differences = values.data() + run.differences;
    for (std::size_t i = 0; run.twins.empty() && i < run.columns.size(); ++i)
      sums[i] = features[run.columns[i]];
    for (std::size_t i = 0; i < run.twins.size(); ++i) {
      const float own = root_half * features[run.columns[i]];
      const float other = root_half * features[run.twins[i]];
      sums[i] = own + other;
      differences[i] = own - other;
    }
  }
  for (std::size_t i = 0; i < origin_.size(); ++i) values[i] -= origin_[i];
}

void HalfBasis::point_to_features(std::span<const float> values, std::span<float> features) const {
  std::vector<float> from_zero(values.begin(), values.end());
  for (std::size_t i = 0; i < origin_.size(); ++i) from_zero[i] += origin_[i];
  direction_to_features(from_zero, features);
}

void HalfBasis::direction_to_features(std::span<const float> values,
                                      std::span<float> features) const {
  for (const Run& run : runs_) {
    for (std::size_t i = 0; run.twins.empty() && i < run.columns.size(); ++i)
      features[run.columns[i]] = values[run.sums + i];
    for (std::size_t i = 0; i < run.twins.size(); ++i) {
      features[run.columns[i]] = root_half * (values[run.sums + i] + values[run.differences + i]);
      features[run.twins[i]] = root_half * (values[run.sums + i] - values[run.differences + i]);
    }
  }
}

}  // namespace skelkern
