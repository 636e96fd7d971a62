#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "formats/lines/json_line.hpp"

namespace skelkern {

using JsonTree = nlohmann::json;

/// `[x, y, z]`, `{"x": …, "y": …}`, or either under a word such as `position`.
bool is_like_joint(const JsonTree& tree);
/// `{"x": […], "y": […]}`, as Ultralytics writes a pose.
bool has_list_for_each_axis(const JsonTree& object);
/// False for a name such as `bbox` or `head_rotation`, whose numbers are no position.
bool may_name_joint(std::string_view key);
/// Whether a key, such as `landmarks` or `people`, announces bodies.
bool announces_bodies(std::string_view key);
/// Whether it is `left_hand` or the like.
bool announces_hand(std::string_view key);

/// Whether it is `scores` or the like.
bool announces_scores(std::string_view key);

/// How many poses there are. Of an object's fields, unless they are numbered, only the one with
/// most counts, as the others may be further parts of the same bodies, or the same in other units.
std::size_t poses_in(const JsonTree& tree);

/// NaN for null. Throws Error for anything but a number.
double json_number(const JsonTree& value, std::string_view what);
/// A text or a number as a name; empty for null.
std::string json_text(const JsonTree& value);
LineJoint json_joint(const JsonTree& tree, std::string name);
/// The bodies of one frame; nothing if the tree does not speak of any. Throws Error, and leaves the
/// caller to say where.
std::optional<std::vector<LineBody>> json_bodies(const JsonTree& tree);

/// As parse_json_line, for a frame that has been parsed.
JsonLine json_frame(const JsonTree& tree, const std::vector<std::string>& choices);

}  // namespace skelkern
