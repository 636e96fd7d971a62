#pragma once

#include <algorithm>
#include <cmath>

#include "skelkern/clip.hpp"

namespace skelkern {

/// Whether joints lie in a picture, whose origin is its top left corner. Their y is then above 0 as
/// a tracker gives it, and below 0 once it has been turned upright.
class PicturePlace {
 public:
  void add(const Clip& clip) {
    for (std::size_t at = 0; at < clip.coordinates.size(); at += clip.layout->axes) {
      const float x = clip.coordinates[at];
      const float y = clip.coordinates[at + 1];
      if (!(std::abs(x) + std::abs(y) > 0)) continue;
      ++seen_;
      right_ += x > 0 ? 1 : 0;
      below_ += y < 0 ? 1 : 0;
      far_ += std::abs(x) + std::abs(y) > largest_share ? 1 : 0;
    }
  }

  bool is_as_tracked() const { return is_to_one_side() && nearly_all(seen_ - below_); }
  bool is_turned() const { return is_to_one_side() && nearly_all(below_); }
  bool in_pixels() const { return 2 * far_ > seen_; }

 private:
  static constexpr float largest_share = 10;  // trackers guess at joints far outside the picture

  bool nearly_all(std::size_t count) const { return 10 * count > 9 * seen_; }
  bool is_to_one_side() const { return nearly_all(std::max(right_, seen_ - right_)); }

  std::size_t seen_ = 0;
  std::size_t right_ = 0;
  std::size_t below_ = 0;
  std::size_t far_ = 0;
};

}  // namespace skelkern
