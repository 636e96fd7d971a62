// OpenPose: a JSON file for each frame, with x y confidence for each joint of each of its `people`.
// Other tools join such frames into a file for each video.

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/encoding.hpp"
#include "formats/estimators/detections.hpp"
#include "formats/estimators/whole_body.hpp"
#include "formats/formats.hpp"
#include "formats/frame_files.hpp"
#include "layouts/chooser.hpp"
#include "skelkern/known_layouts.hpp"

namespace skelkern {
namespace {

// AlphaPose's `cmu` form has `bodies` with `joints`.
bool lists_people(std::string_view key) { return key == "people" || key == "bodies"; }

// Version 1.0 has no suffix for 2-D. A part that was not looked for is an empty list, or null.
const JsonField* openpose_part(const JsonObject& person, const std::string& part, int axes) {
  const auto* field = person.find(fmt::format("{}_keypoints_{}d", part, axes));
  if (field == nullptr && axes == 2) field = person.find(part + "_keypoints");
  if (field == nullptr && axes == 2 && part == "pose") field = person.find("joints");
  return field != nullptr && (field->count > 0 || field->irregular) ? field : nullptr;
}

// A clip's people, by what OpenPose found of each. Only the best kind that there is counts: a body
// that could not be triangulated keeps its 2-D points, and `--body 0` leaves hands alone.
class OpenPosePeople {
 public:
  explicit OpenPosePeople(bool with_hands) : with_hands_(with_hands) {}

  void add(const JsonObject& person, std::size_t frame, const std::string& where) {
    for (Kind& kind : kinds_) {
      const auto* pose = openpose_part(person, "pose", kind.axes);
      const std::array hands{openpose_part(person, "hand_left", kind.axes),
                             openpose_part(person, "hand_right", kind.axes)};
      const bool has_hands = hands[0] != nullptr || hands[1] != nullptr;
      if (kind.has_body ? pose == nullptr : !has_hands) continue;
      kind.found.start_body(frame, kind.axes);
      if (kind.has_body) kind.found.add_joints(*pose, kind.axes, where);
      for (const auto* hand : hands) {
        if (with_hands_ || !kind.has_body) add_hand(hand, kind, where);
      }
      kind.found.finish_body(where);
      has_hands_ = has_hands_ || has_hands;
      return;
    }
  }

  /// `frames` are the frames' names, which are images' in any order if they are `keys`.
  void deliver(std::vector<std::string> frames, bool keys, std::span<const InputFile> files,
               const Reading& reading, Sink& sink) {
    const auto best =
        std::ranges::find_if(kinds_, [](const Kind& kind) { return !kind.found.empty(); });
    if (best == kinds_.end()) refuse_other_json(files[0], "openpose");
    if (best->axes == 3 && !std::next(best)->found.empty())
      sink.note("people", "those with no 3-D points in a frame count as unseen there");
    if (best->has_body && has_hands_ && !with_hands_)
      sink.note("hands", "left out; ‹format=openpose-hands› reads them");
    if (keys) best->found.sort_frames(frames, natural_less);
    best->found.deliver(joints_of(*best, reading.layouts(), files[0].shown()),
                        frame_numbers_in(frames), files, reading, sink);
  }

 private:
  struct Kind {
    bool has_body = false;
    int axes = 0;
    Detections found{};
  };

  static void add_hand(const JsonField* hand, Kind& kind, const std::string& where) {
    if (hand == nullptr) return kind.found.add_unseen_joints(hand_joints);
    if (hand->count != hand_joints * (kind.axes + 1))
      fail("{}: a hand of {} values; expected {} joints", where, hand->count, hand_joints);
    kind.found.add_joints(*hand, kind.axes, where);
  }

  JointMap joints_of(const Kind& kind, const LayoutChooser& layouts,
                     const std::string& where) const {
    if (!kind.has_body) {
      return whole_layout(builtin_layout("mediapipe-hands"), kind.axes, {},
                          "two hands and no body, in the order that MediaPipe also has");
    }
    const std::size_t joints = kind.found.joints() - (with_hands_ ? 2 * hand_joints : 0);
    const JointMap body =
        layouts.by_count(joints, kind.axes, where, fmt::format("openpose-{}", joints));
    return with_hands_ ? body_with_hands(body) : body;
  }

  bool with_hands_;
  bool has_hands_ = false;
  std::array<Kind, 4> kinds_{{{true, 3}, {true, 2}, {false, 3}, {false, 2}}};
};

// An empty or cut-off file is a damaged frame; whole JSON of another kind is no frame at all.
bool is_other_json(const InputFile& file) {
  if (estimator_of(decode_head(file, 1U << 12)) == "openpose") return false;
  bool has_people = false;
  each_json_object(file, [&](const JsonObject& object) { has_people |= object.key == "people"; });
  return !has_people;
}

template <bool with_hands>
void read_openpose_clip(std::span<const InputFile> files, const Reading& reading, Sink& sink) {
  OpenPosePeople people(with_hands);
  std::vector<std::string> frames;
  bool are_keys = false;
  for (const auto& file : files) {
    if (is_other_json(file)) {
      sink.skip(file.name, "not a frame of OpenPose");
      continue;
    }
    std::vector<std::string> keys;  // of the frames that have closed
    bool is_open = false;
    each_json_object(file, [&](const JsonObject& object) {
      if (lists_people(object.key)) {
        people.add(object, frames.size() + keys.size(), file.shown());
        is_open = true;
      } else if (std::ranges::any_of(object.lists, lists_people)) {
        check_limit(file.shown(), keys.size() + 1, limits::frames, "frames in one recording");
        keys.emplace_back(object.key);
        is_open = false;
      }
    });
    if (is_open) keys.emplace_back();
    if (keys.size() <= 1) {
      frames.push_back(file.name);
    } else if (files.size() == 1) {
      frames = std::move(keys);
      are_keys = true;
    } else {
      fail("{}: {} frames; expected one, as in the files around it", file.shown(), keys.size());
    }
  }
  people.deliver(std::move(frames), are_keys, files, reading, sink);
}

// AlphaPose writes a video's frames twice into its folder: joined, and in `sep-json`. Returns that
// folder, or nothing for any other file.
std::optional<std::string_view> alphapose_folder(std::string_view name) {
  const auto folder = folder_of(name);
  if (base_name(name) == "alphapose-results.json") return folder;
  if (base_name(folder) == "sep-json") return folder_of(folder);
  return std::nullopt;
}

void leave_out_second_copies(Reading& reading) {
  std::set<std::string_view> joined;
  const auto names = reading.names();
  for (const auto& name : names) {
    if (base_name(name) == "alphapose-results.json") joined.insert(folder_of(name));
  }
  reading.leave_out(
      [&](std::string_view name) {
        return base_name(folder_of(name)) == "sep-json" &&
               joined.contains(folder_of(folder_of(name)));
      },
      "a frame that alphapose-results.json also holds");
  std::set<std::string> frames;  // the first camera's name sorts first
  reading.leave_out(
      [&](std::string_view name) {
        return !frames.emplace(without_camera(name)).second &&
               without_camera(name) != without_extension(name);
      },
      "another camera's view of the same frame");
}

template <bool with_hands>
void read_openpose(Reading& reading) {
  leave_out_second_copies(reading);
  bool of_videos = false;
  reading.peek([&](const InputFile& file) {
    const auto text = decode_head(file, 1U << 20);
    for (const char* key : {"\"people\"", "\"bodies\""})
      of_videos = of_videos || text.find(key) != text.rfind(key);
  });
  const auto clip_of_frame = clips_of_frame_files(reading.names());
  reading.each_group(
      [&](std::string_view name) {
        if (const auto folder = alphapose_folder(name)) return std::string(*folder);
        return of_videos ? std::string(without_extension(name)) : clip_of_frame(name);
      },
      [&](std::span<const InputFile> files, Sink& sink) {
        read_openpose_clip<with_hands>(files, reading, sink);
      });
}

}  // namespace

Format openpose_format() {
  return {.name = "openpose",
          .claims = is_json_name,
          .resembles = [](std::string_view head) { return estimator_of(head) == "openpose"; },
          .read = read_openpose<false>};
}

// It claims the same files, and comes later in the table, so it must be asked for by name.
Format openpose_hands_format() {
  Format format = openpose_format();
  format.name = "openpose-hands";
  format.read = read_openpose<true>;
  return format;
}

}  // namespace skelkern
