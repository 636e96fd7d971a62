#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace skelkern::sequence {

/// Ticks are counted from 0, when someone comes into view.
using TickIndex = std::int64_t;

/// A row of numbers for each tick. The oldest can be forgotten, and the rest keep their places.
class Rows {
 public:
  explicit Rows(std::size_t width = 1) : width_(width) {}

  std::size_t width() const { return width_; }
  TickIndex first() const { return first_; }
  TickIndex end() const { return end_; }
  std::span<const float> values() const { return values_; }

  /// Beyond either end, the end stands in.
  std::span<const float> operator[](TickIndex at) const {
    return values().subspan((std::clamp(at, first_, end_ - 1) - first_) * width_, width_);
  }
  /// A new row of zeros.
  std::span<float> add() {
    ++end_;
    values_.resize(values_.size() + width_);
    return std::span(values_).last(width_);
  }
  std::span<float> add(std::span<const float> row) {
    const auto room = add();
    std::ranges::copy(row, room.begin());
    return room;
  }
  /// It may keep them for a while, so as to move the rest seldom.
  void forget_before(TickIndex at) {
    if (2 * (at - first_) <= end_ - first_ || at >= end_) return;
    values_.erase(values_.begin(),
                  values_.begin() + (at - first_) * static_cast<TickIndex>(width_));
    first_ = at;
  }

 private:
  std::size_t width_;
  TickIndex first_ = 0;
  TickIndex end_ = 0;
  std::vector<float> values_;
};

}  // namespace skelkern::sequence
