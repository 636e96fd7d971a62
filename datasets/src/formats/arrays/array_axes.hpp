#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "layouts/chooser.hpp"

namespace skelkern {

using ArrayShape = std::vector<std::size_t>;

/// Without its axes of length 1, which models add for a batch or a person.
ArrayShape squeezed(ArrayShape shape);

/// Whether so many values can be those of each of so many joints.
inline bool fits_joints(std::size_t joints, std::size_t values) {
  return (values >= 2 && values <= 4) || (values == 5 && may_have_presence(joints));
}
/// The same for an array's last two axes.
inline bool ends_in_joints(const ArrayShape& shape) {
  return shape.size() >= 2 && fits_joints(shape[shape.size() - 2], shape.back());
}

/// The values of an array with its axes in another order: `order` has the old place of each.
std::vector<float> transposed(std::span<const float> values, const ArrayShape& shape,
                              const std::vector<std::size_t>& order);

/// An array as the option `axes` describes it.
struct NamedAxes {
  ArrayShape shape{};
  std::vector<std::size_t> order{};  ///< Gives clips × people × frames × joints × values.
  std::size_t clips = 1;
  std::size_t people = 1;
  std::size_t frames = 1;
  std::size_t joints = 0;  ///< 0 if the values are those of a whole frame.
  std::size_t values = 1;
};

/// Nothing if the option is empty, or ends in `?` and has another number of axes.
std::optional<NamedAxes> name_axes(std::string_view option, const ArrayShape& shape,
                                   std::string_view where);

/// Whether an array of three axes is joints × frames × values, by the layout and by which way it
/// runs smoothly. Fails if it seems so, but no skeleton bears that out.
bool has_joints_first(std::span<const float> values, const ArrayShape& shape,
                      const LayoutChooser& layouts, std::string_view where);

}  // namespace skelkern
