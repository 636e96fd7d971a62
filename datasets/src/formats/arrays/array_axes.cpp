#include "formats/arrays/array_axes.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/text/words.hpp"
#include "layouts/body_check.hpp"
#include "layouts/catalogue.hpp"

namespace skelkern {
namespace {

// The layouts that so many joints could have.
std::vector<LayoutPtr> layouts_of_size(std::size_t joints, const LayoutChooser& layouts) {
  std::vector<LayoutPtr> found;
  if (layouts.given().layout) {
    found = {layouts.given().layout};
  } else {
    for (const auto& known : known_layouts()) found.push_back(known.layout);
  }
  std::erase_if(found, [&](const LayoutPtr& layout) { return layout->joints.size() != joints; });
  return found;
}

bool shows_bodies(std::span<const float> values, const ArrayShape& shape, const LayoutPtr& layout) {
  const int axes = shape[2] == 2 ? 2 : 3;
  Clip clip(whole_layout(layout, axes, {}, {}).layout, 1, static_cast<int>(shape[0]));
  for (std::size_t i = 0; i < clip.coordinates.size(); ++i)
    clip.coordinates[i] = values[i / axes * shape[2] + i % axes];
  return BodyCheck(*clip.layout)(clip).misshapen < plainly_a_body;
}

}  // namespace

ArrayShape squeezed(ArrayShape shape) {
  std::erase(shape, 1);
  return shape;
}

std::vector<float> transposed(std::span<const float> values, const ArrayShape& shape,
                              const std::vector<std::size_t>& order) {
  ArrayShape strides(shape.size());  // in the result, of each old axis
  std::size_t stride = 1;
  for (std::size_t place = order.size(); place-- > 0; stride *= shape[order[place]])
    strides[order[place]] = stride;
  std::vector<float> result(values.size());
  for (std::size_t from = 0; from < values.size(); ++from) {
    std::size_t to = 0;
    for (std::size_t axis = shape.size(), rest = from; axis-- > 0; rest /= shape[axis])
      to += rest % shape[axis] * strides[axis];
    result[to] = values[from];
  }
  return result;
}

std::optional<NamedAxes> name_axes(std::string_view option, const ArrayShape& shape,
                                   std::string_view where) {
  if (option.empty()) return std::nullopt;
  const bool optional = option.ends_with('?');
  std::vector<std::string> words;
  for (const auto word : split(option, ',')) words.push_back(letters_of(word));
  NamedAxes axes{words.size() == shape.size() ? shape : squeezed(shape)};
  const bool fits = words.size() == axes.shape.size();
  for (const auto& [name, length] : {std::pair{"clips", &axes.clips},
                                     {"people", &axes.people},
                                     {"frames", &axes.frames},
                                     {"joints", &axes.joints},
                                     {"values", &axes.values}}) {
    const auto word = std::ranges::find(words, name);
    if (word == words.end()) continue;
    axes.order.push_back(word - words.begin());
    if (fits) *length = axes.shape[axes.order.back()];
  }
  if (axes.order.size() != words.size() || words[axes.order.back()] != "values") {
    fail<UsageError>(
        "‹axes› is {}; expected values and any of clips, people, frames and joints, each once and "
        "in the array's order",
        excerpt(option));
  }
  if (!fits && optional) return std::nullopt;
  if (!fits)
    fail("{}: the array has {} axes, but ‹axes› names {}", where, shape.size(), words.size());
  return axes;
}

bool has_joints_first(std::span<const float> values, const ArrayShape& shape,
                      const LayoutChooser& layouts, std::string_view where) {
  constexpr double clearly = 3;
  const double along_first = usual_step(values, shape[2], shape[1]);
  const double along_second = usual_step(values, shape[2], 1);
  const bool given = layouts.given().layout != nullptr;
  if (!given && !(clearly * along_second < along_first)) return false;
  const auto if_first = layouts_of_size(shape[0], layouts);
  const auto if_second = layouts_of_size(shape[1], layouts);
  if (given && if_first.empty()) return false;
  if (given && if_second.empty()) return !(clearly * along_first < along_second);
  // Separate pictures also jump along the first axis, but each is a body.
  if (!(clearly * along_second < along_first) ||
      std::ranges::any_of(
          if_second, [&](const auto& layout) { return shows_bodies(values, shape, layout); })) {
    return false;
  }
  if (!if_first.empty()) return true;
  fail(
      "{}: the values are smooth along the array's second axis and jump along its first; give "
      "‹axes=joints,frames,values› or ‹axes=frames,joints,values›",
      where);
}

}  // namespace skelkern
