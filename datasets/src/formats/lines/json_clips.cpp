#include "formats/lines/json_clips.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "base/quantile.hpp"
#include "base/unicode.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/clock.hpp"
#include "codecs/text/words.hpp"
#include "formats/frame_files.hpp"
#include "formats/tables/roles.hpp"
#include "layouts/anatomy.hpp"
#include "layouts/catalogue.hpp"

// NOLINTBEGIN(misc-no-recursion): only as deep as poses_in looks
namespace skelkern {
namespace {

using JsonItems = std::vector<JsonTree*>;

void take_clip_fields(const JsonTree& object, const std::vector<std::string>& choices,
                      JsonClip& clip) {
  std::vector<std::string> keys;
  for (auto field = object.begin(); field != object.end(); ++field) {
    const auto word = letters_of(field.key());
    if (field->is_string() || field->is_number()) keys.push_back(field.key());
    if (field->is_number() && is_one_of(word, "fps framerate videofps")) clip.rate = *field;
    if (field->is_array() && is_one_of(word, "jointnames keypointnames landmarknames"))
      clip.joint_names = &*field;
  }
  const ColumnRoles roles(keys, choices);
  for (const Role role : {Role::label, Role::subject}) {
    const int at = roles.find(role);
    if (at >= 0) clip.texts[role] = {keys[at], json_text(object[keys[at]])};
  }
}

void name_joints(LineBody& body, const JsonTree& names) {
  if (names.empty()) return;
  body.share_flat_among(names.size());
  if (body.joints.size() != names.size()) return;
  for (std::size_t joint = 0; joint < body.joints.size(); ++joint) {
    if (body.joints[joint].name.empty() && names[joint].is_string())
      body.joints[joint].name = names[joint];
  }
}

// The x of the first joint of each pose.
void mark_poses(const JsonTree& tree, std::vector<double>& marks) {
  if (poses_in(tree) > 1) {
    for (const auto& item : tree) mark_poses(item, marks);
    return;
  }
  if (poses_in(tree) == 0) return;
  for (const LineBody& body : json_bodies(tree).value_or(std::vector<LineBody>())) {
    const auto& values = body.joints.empty() ? body.flat : body.joints.front().values;
    if (!values.empty() && !std::isnan(values.front())) marks.push_back(values.front());
  }
}

// Each of a crowd is much nearer to someone in the next frame than to their neighbour in this one.
bool is_crowd(const JsonTree& item, const JsonTree& next) {
  std::vector<double> own;
  std::vector<double> later;
  mark_poses(item, own);
  mark_poses(next, later);
  if (own.size() < 2 || later.empty()) return false;
  std::vector<double> to_neighbour;
  std::vector<double> to_later;
  for (std::size_t pose = 1; pose < own.size(); ++pose) {
    const auto gap = [&](double mark) { return std::abs(mark - own[pose]); };
    to_neighbour.push_back(gap(own[pose - 1]));
    to_later.push_back(gap(std::ranges::min(later, {}, gap)));
  }
  const double apart = quantile(std::move(to_neighbour), 0.5);
  const double moved = quantile(std::move(to_later), 0.5);
  return moved > 0 && static_cast<double>(2 * own.size()) * moved < apart;
}

// A frame has a few poses, or a crowd. A clip has many.
bool are_frames(const JsonItems& items) {
  constexpr std::size_t most_usual_people = 4;
  const std::size_t usual =
      quantile(each_of(items, [](const JsonTree* item) { return poses_in(*item); }), 0.5);
  if (usual <= most_usual_people) return true;
  if (usual > limits::people) return false;
  const JsonTree& first = *items.front();
  bool clocked = false;
  bool announced = false;
  for (auto field = first.begin(); first.is_object() && field != first.end(); ++field) {
    const Role role = field->is_number() ? meaning_of(field.key()).role : Role::none;
    if (role == Role::frame && letters_of(field.key()) != "frames") return true;
    clocked = clocked || role == Role::time;
    announced = announced || announces_bodies(field.key());
  }
  std::ptrdiff_t lead = 0;
  for (std::size_t item = 1; item < std::min<std::size_t>(items.size(), 8); ++item)
    lead += is_crowd(*items[item - 1], *items[item]) ? 1 : -1;
  return (clocked && announced) || lead > 0;
}

// What a list that runs beside the poses is called in each item: `labels` gives `label`.
std::string key_in_each_item(const std::string& key, const JsonTree& list) {
  if (announces_hand(key) || announces_scores(key)) return key;
  if (list.front().is_structured()) return {};
  if (key == "y") return "label";
  for (const std::size_t plural : {0, 1, 2}) {
    auto singular = key.substr(0, key.size() - std::min(plural, key.size()));
    if (meaning_of(singular).role > Role::skip && (plural == 0 || key.ends_with('s')))
      return singular;
  }
  return {};
}

// {"keypoints": [a, b], "labels": [c, d]} becomes a list of {"keypoints": a, "label": c} and so on.
void join_lists_beside(JsonTree& object, const std::string& own) {
  if (!object[own].is_array()) return;
  JsonTree joined(object[own].size(), JsonTree::object());
  bool any = false;
  for (const auto& field : object.items()) {
    JsonTree& list = field.value();
    if (field.key() == own || !list.is_array() || list.size() != joined.size()) continue;
    const auto key = key_in_each_item(field.key(), list);
    for (std::size_t item = 0; !key.empty() && item < list.size(); ++item)
      joined[item][key] = std::move(list[item]);
    any = any || !key.empty();
  }
  if (!any) return;
  for (std::size_t item = 0; item < joined.size(); ++item)
    joined[item][announces_hand(own) ? own : "keypoints"] = std::move(object[own][item]);
  object[own] = std::move(joined);
}

// {"x": [1, 2], "y": [3, 4]} becomes [{"x": 1, "y": 3}, {"x": 2, "y": 4}].
JsonTree points_of_axes(const JsonTree& object) {
  JsonTree points = JsonTree::array();
  for (const auto& axis : object.items()) {
    for (std::size_t frame = 0; axis.value().is_array() && frame < axis.value().size(); ++frame)
      points[frame][axis.key()] = axis.value()[frame];
  }
  return points;
}

// `landmark_7` is a joint, unless only the list under it is as long as a skeleton.
bool is_size_of_skeleton(std::size_t count) {
  return std::ranges::any_of(
      known_layouts(), [&](const auto& known) { return known.layout->joints.size() == count; });
}

// {"nose": [[x, y], …], "neck": […]} has a list for each joint, and becomes a list of frames.
void turn_tracks_into_frames(JsonTree& object) {
  const auto is_track = [](const auto& field) {
    const JsonTree& list = field.value();
    return list.is_object() ? has_list_for_each_axis(list)
                            : list.size() > 1 && is_like_joint(list[0]);
  };
  const auto is_joint = [&](const auto& field) {
    if (!is_track(field)) return false;
    const std::string_view key = field.key();
    const auto stem = letters_of(key.substr(0, key.find_first_of("0123456789")));
    return (frame_number_in(key) && is_one_of(stem, "landmark keypoint joint point lm kp") &&
            (is_size_of_skeleton(object.size()) || !is_size_of_skeleton(field.value().size()))) ||
           is_one_of(anatomical_name(key),
                     "nose head neck pelvis wrist wrist_left wrist_right hip_left hip_right");
  };
  if (std::none_of(object.items().begin(), object.items().end(), is_joint)) return;
  JsonTree frames = JsonTree::array();
  for (const auto& field : object.items()) {
    if (!is_track(field)) continue;
    if (field.value().is_object()) field.value() = points_of_axes(field.value());
    for (std::size_t frame = 0; frame < field.value().size(); ++frame)
      frames[frame][field.key()] = std::move(field.value()[frame]);
    field.value() = nullptr;
  }
  object["frames"] = std::move(frames);
}

// Keys such as `0.033`, `t_1.5s` or `12:00:01.5`. Nothing if all are whole, and so number frames.
std::vector<double> times_in_keys(const std::vector<std::string>& keys) {
  const auto times = each_of(keys, [](std::string_view key) {
    const auto word = key.substr(0, key.find_first_of("-0123456789"));
    if (!word.empty() && meaning_of(word).role != Role::time) return double{NAN};
    key.remove_prefix(word.size());
    key = key.substr(0, key.find_last_not_of("msec ") + 1);
    return clock_seconds(key).value_or(number_in(key).value_or(NAN));
  });
  const auto is_whole = [](double time) { return time == std::floor(time); };
  const auto is_time = [](double time) { return std::abs(time) < 1e15; };
  if (std::ranges::all_of(times, is_whole) || !std::ranges::all_of(times, is_time)) return {};
  return times;
}

struct ClipFinder {
  const std::vector<std::string>& choices;
  std::vector<JsonClip> clips{};

  void search(JsonTree& tree, JsonClip around) {
    std::vector<std::string> keys;
    if (tree.is_object()) {
      turn_tracks_into_frames(tree);
      for (const auto& field : tree.items()) keys.push_back(field.key());
      std::ranges::sort(keys, natural_less);
    }
    const auto is_numbered = [](const std::string& key) {
      return frame_number_in(key).has_value();
    };
    const bool listed = tree.is_array() ? poses_in(tree) > 1 || !tree.front().is_primitive()
                                        : keys.size() > 1 && std::ranges::all_of(keys, is_numbered);
    JsonItems items;
    for (std::size_t item = 0; tree.is_array() && item < tree.size(); ++item)
      items.push_back(&tree[item]);
    for (const auto& key : keys) items.push_back(&tree[key]);
    const auto has_pose = [](const JsonTree* item) { return poses_in(*item) > 0; };
    if (!listed || std::ranges::none_of(items, has_pose))
      return search_fields(tree, std::move(around));
    if (are_frames(items)) {
      around.frames.assign(items.begin(), items.end());
      around.times = times_in_keys(keys);
      if (around.times.empty()) {
        around.numbers = frame_numbers_in(keys);
      } else {
        auto order = first_places(keys.size());
        std::ranges::stable_sort(order, {}, [&](std::size_t at) { return around.times[at]; });
        around.frames = at_places(around.frames, order);
        around.times = at_places(around.times, order);
      }
      return clips.push_back(std::move(around));
    }
    for (std::size_t item = 0; item < items.size(); ++item) {
      if (!has_pose(items[item])) continue;
      JsonClip inner = around;
      inner.name += keys.empty() ? fmt::format("#{}", item + 1) : '/' + keys[item];
      search(*items[item], std::move(inner));
    }
  }

  // The fields of an object that hold frames are clips, unless one is plainly the object's own.
  void search_fields(JsonTree& tree, JsonClip around) {
    std::vector<std::string> keys;
    const auto holds_frames = [](const std::string& key) {
      return announces_bodies(key) ||
             is_one_of(letters_of(key), "frames data results annotations x");
    };
    for (auto field = tree.begin(); tree.is_object() && field != tree.end(); ++field) {
      const std::size_t poses = announces_scores(field.key()) ? 0 : poses_in(*field);
      const bool is_one_frame =
          field->is_object()
              ? is_keyed_by_frame(*field) || is_one_of(field.key(), "data frames")
              : holds_frames(field.key()) && !announces_bodies(field.key()) && field.key() != "x";
      if (poses > 1 || (poses == 1 && is_one_frame)) {
        keys.push_back(field.key());
      } else if (field->is_object() && is_one_of(letters_of(field.key()), "metadata meta info")) {
        take_clip_fields(*field, choices, around);
      }
    }
    if (keys.empty()) {
      around.frames = {&tree};
      return clips.push_back(std::move(around));
    }
    take_clip_fields(tree, choices, around);
    auto own = std::ranges::find_if(
        keys, [&](const auto& key) { return holds_frames(key) && key != "hands"; });
    if (own == keys.end()) own = std::ranges::find_if(keys, announces_hand);
    if (own != keys.end()) keys = {*own};
    if (keys.size() == 1) join_lists_beside(tree, keys.front());
    for (const auto& key : keys) {
      JsonClip inner = around;
      if (keys.size() > 1) inner.name += '/' + key;
      search(tree[key], std::move(inner));
    }
  }
};

}  // namespace

JsonLine JsonClip::frame(std::size_t place, bool is_one_of_several,
                         const std::vector<std::string>& choices) const {
  JsonLine line = json_frame(*frames[place], choices);
  FrameRow& row = line.row;
  for (LineBody& body : line.bodies) {
    if (joint_names != nullptr) name_joints(body, *joint_names);
  }
  for (const auto& [role, text] : texts) {
    if (row.texts.emplace(role, text.second).second) line.keys.push_back(text.first);
  }
  if (is_one_of_several) {
    row.texts[Role::clip] = name;
    line.keys.emplace_back("clip");
  }
  if (std::isnan(row.frame) && !numbers.empty()) {
    row.frame = static_cast<double>(numbers[place]);
    line.keys.emplace_back("frame");
  }
  if (std::isnan(row.time) && !times.empty()) {
    row.time = times[place];
    line.keys.emplace_back("time");
  }
  if (std::isnan(row.time) && rate > 0) {
    row.time = (std::isnan(row.frame) ? static_cast<double>(place) : row.frame) / rate;
    line.keys.emplace_back("time_s");
  }
  return line;
}

bool is_keyed_by_frame(const JsonTree& object) {
  return object.size() > 1 && frame_number_in(object.begin().key()) &&
         std::any_of(object.begin(), object.end(),
                     [](const auto& item) { return poses_in(item) > 0; });
}

std::vector<JsonClip> find_json_clips(JsonTree& tree, std::string name,
                                      const std::vector<std::string>& choices) {
  ClipFinder finder{choices};
  finder.search(tree, {std::move(name)});
  return std::move(finder.clips);
}

}  // namespace skelkern
// NOLINTEND(misc-no-recursion)
