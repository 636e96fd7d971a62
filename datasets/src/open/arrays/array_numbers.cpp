#include "open/arrays/array_numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "formats/arrays/array_axes.hpp"
#include "open/arrays/array_rules.hpp"

namespace skelkern {
namespace {

bool has_frames_before_people(const ClipArray* array) {
  constexpr std::size_t few = 4;
  const auto& shape = array->shape;
  return shape.size() == 4 && shape[0] > few && shape[0] > shape[1];
}

std::string_view usual_axes(const ClipArray& array, bool frames_first) {
  const auto& shape = array.shape;
  const bool has_joints = ends_in_joints(shape);
  if (shape.size() == 2 && !has_joints) return "frames,values";
  if (shape.size() == 3 && has_joints) return "frames,joints,values";
  if (shape.size() == 4 && has_joints)
    return frames_first ? "frames,people,joints,values" : "people,frames,joints,values";
  fail(
      "{}: an array of shape ({}); expected frames × joints × axes, or people × frames × joints × "
      "axes, with 2 or 3 axes and perhaps a confidence. ‹axes› names another order",
      array.name, fmt::join(shape, ", "));
}

BareNumbers numbers_of_array(ClipArray& array, std::string_view option, bool frames_first) {
  check_shape(array.shape, array.values.size(), array.name);
  if (array.values.empty())
    fail("{}: an array of shape ({}) is empty", array.name, fmt::join(array.shape, ", "));
  if (std::ranges::any_of(array.values,
                          [](float value) { return std::abs(value) > limits::coordinate; }))
    fail("{}: a value is infinite or beyond ±{:g}; NaN is for what was not seen", array.name,
         limits::coordinate);
  auto axes = name_axes(option, array.shape, array.name);
  if (!axes) axes = name_axes(usual_axes(array, frames_first), array.shape, array.name);
  if (axes->clips > 1) fail<UsageError>("‹axes› names the axes of one clip, so `clips` is not one");
  if (axes->joints > 0 && !fits_joints(axes->joints, axes->values))
    fail("{}: ‹axes› gives {} values for each joint; expected 2 to 4", array.name, axes->values);
  if (!std::ranges::is_sorted(axes->order))
    array.values = transposed(array.values, axes->shape, axes->order);
  const BareNumbers numbers{.values = array.values,
                            .people = axes->people,
                            .frames = axes->frames,
                            .width = std::max<std::size_t>(axes->joints, 1) * axes->values,
                            .per_joint = axes->joints > 0 ? axes->values : 0};
  numbers.check_limits(array.name);
  check_limit(array.name, numbers.people, limits::people, "people");
  return numbers;
}

std::string frame_in_words(const BareNumbers& numbers) {
  if (numbers.per_joint == 0) return fmt::format("rows of {} values", numbers.width);
  return fmt::format("{} joints of {} values", numbers.width / numbers.per_joint,
                     numbers.per_joint);
}

}  // namespace

std::vector<BareNumbers> numbers_of_arrays(std::span<ClipArray* const> arrays,
                                           std::string_view axes) {
  const bool frames_first = std::ranges::any_of(arrays, has_frames_before_people);
  std::vector<BareNumbers> all;
  for (ClipArray* array : arrays) {
    const BareNumbers& own = all.emplace_back(numbers_of_array(*array, axes, frames_first));
    if (own.width == all[0].width && own.per_joint == all[0].per_joint) continue;
    fail("{}: it has {}, but {} has {}", array->name, frame_in_words(own), arrays[0]->name,
         frame_in_words(all[0]));
  }
  return all;
}

FlatRow row_of_arrays(std::span<const BareNumbers> numbers, std::span<ClipArray* const> arrays,
                      const LayoutChooser& layouts) {
  // A third value is a confidence only if it may be one in every array that holds anything.
  std::size_t telling = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (std::ranges::none_of(numbers[i].values, [](float value) { return std::abs(value) > 0; }))
      continue;
    telling = i;
    if (!third_is_confidence(numbers[i], layouts.given())) break;
  }
  BareNumbers read = numbers[telling];
  FlatRow row = understand_row(read, layouts, arrays[telling]->name);
  if (read.width != numbers[telling].width)
    fail("{}: rows that hold several people; give them an axis of their own",
         arrays[telling]->name);
  return row;
}

}  // namespace skelkern
