#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace skelkern {

/// What a column holds, other than a joint's own values.
enum class Role {
  none,
  skip,
  clip,
  recording,
  label,
  subject,
  person,  ///< A subject, unless several share a frame: then a body.
  body,
  frame,
  time,
  joint,  ///< Of a long table, with…
  part,   ///< …the hand or other part that it belongs to.
  start,  ///< Of a side table.
  end,
};

struct ColumnMeaning {
  Role role = Role::none;
  int rank = 0;        ///< Of two columns with one role, the lower is the better name.
  double seconds = 0;  ///< In one unit of a time whose name gives it; -1 for frames.
};

ColumnMeaning meaning_of(std::string_view heading);

/// A cell of 0 or 1, however it is spelt. An empty one is 0.
std::optional<bool> flag_in(std::string_view cell);

/// Whether a cell is the name of an image.
bool is_picture_name(std::string_view cell);

/// A column such as `nose_x`, `HipCenterX`, `x0` or `Head y (mm)`.
struct JointValue {
  std::string joint{};  ///< Empty in a long table.
  int value = 0;        ///< 0, 1 or 2 for an axis; 3 for a confidence.
  bool evident = true;  ///< False for `index`, which may be no more than a word ending in x.
  double metres = 0;
  std::string reference{};  ///< The `world` of `nose_world_x`, or the `px` of `nose_x_px`.
};
constexpr int confidence_value = 3;

/// `verbatim` is for headings known to be a joint's name and an axis, and no more.
std::optional<JointValue> joint_value_in(std::string_view heading, bool verbatim = false);

}  // namespace skelkern
