#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "layouts/chooser.hpp"
#include "reading/format.hpp"

namespace skelkern {

/// A clip as numbers with no names, as arrays hold it.
struct BareNumbers {
  std::span<const float> values{};  ///< people × frames × width, or frames × people × width.
  std::size_t people = 1;
  std::size_t frames = 0;
  std::size_t width = 0;
  std::size_t per_joint = 0;  ///< The values of one joint, if the array's shape tells.
  bool frames_first = false;
  bool rated = false;                    ///< A joint's last value is known to be its confidence.
  std::span<const std::string> names{};  ///< Of the joints, if they came with the array.

  /// Needs no values, so that a size can be refused before they are decoded.
  void check_limits(std::string_view where) const;
};

/// Triples are x y confidence if the third stays near [0, 1] while x and y are pixels, or while the
/// layout is one of images, or if it is like the visibility of MediaPipe's pose.
bool third_is_confidence(const BareNumbers& numbers, const LayoutFile& given);

/// Finds which value is which, by the shape and the layout that was given.
FlatRow understand_row(BareNumbers& numbers, const LayoutChooser& layouts, std::string_view where);

Clip clip_of_numbers(const BareNumbers& numbers, const FlatRow& row, std::string_view where);

}  // namespace skelkern
