// OpenPose: a JSON file for each frame, with x y confidence for each joint of each of its `people`.
// Other tools join such frames into a file for each video.

#include <algorithm>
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

namespace skelkern {
namespace {

// Version 1.0 has no suffix for 2-D. A part that was not looked for is an empty list, or null.
const JsonField* openpose_part(const JsonObject& person, const std::string& part, int axes) {
  const auto* field = person.find(fmt::format("{}_keypoints_{}d", part, axes));
  if (field == nullptr && axes == 2) field = person.find(part + "_keypoints");
  return field != nullptr && (field->count > 0 || field->irregular) ? field : nullptr;
}

// Returns whether the person has hands.
bool add_openpose_person(const JsonObject& person, std::size_t frame, bool with_hands,
                         const std::string& where, Detections& found) {
  const int axes = openpose_part(person, "pose", 3) != nullptr ? 3 : 2;
  const auto* pose = openpose_part(person, "pose", axes);
  if (pose == nullptr) return false;
  found.start_body(frame);
  found.add_joints(*pose, axes, where);
  bool has_hands = false;
  for (const auto* side : {"hand_left", "hand_right"}) {
    const auto* hand = openpose_part(person, side, axes);
    has_hands = has_hands || hand != nullptr;
    if (!with_hands) continue;
    if (hand == nullptr) {
      found.add_unseen_joints(hand_joints);
    } else if (hand->count == hand_joints * (axes + 1)) {
      found.add_joints(*hand, axes, where);
    } else {
      fail("{}: a hand of {} values; expected {} joints", where, hand->count, hand_joints);
    }
  }
  found.finish_body(where);
  return has_hands;
}

// An empty or cut-off file is a damaged frame; whole JSON of another kind is no frame at all.
bool is_other_json(const InputFile& file) {
  if (estimator_of(decode_head(file, 1U << 12)) == "openpose") return false;
  bool has_people = false;
  each_json_object(file, [&](const JsonObject& object) { has_people |= object.key == "people"; });
  return !has_people;
}

template <bool with_hands>
void read_openpose_clip(std::span<const InputFile> files, const Reading& reading, Sink& sink) {
  Detections found;
  std::vector<std::string> frames;
  bool has_hands = false;
  for (const auto& file : files) {
    if (is_other_json(file)) {
      sink.skip(file.name, "not a frame of OpenPose");
      continue;
    }
    std::vector<std::string> keys;  // of the frames that have closed
    bool is_open = false;
    each_json_object(file, [&](const JsonObject& object) {
      if (object.key == "people") {
        has_hands |= add_openpose_person(object, frames.size() + keys.size(), with_hands,
                                         file.shown(), found);
        is_open = true;
      } else if (std::count(object.lists.begin(), object.lists.end(), "people") > 0) {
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
      found.sort_frames(frames, natural_less);  // their images may be listed in any order
    } else {
      fail("{}: {} frames; expected one, as in the files around it", file.shown(), keys.size());
    }
  }
  if (found.empty()) refuse_other_json(files[0], "openpose");
  if (has_hands && !with_hands) sink.note("hands", "left out; ‹format=openpose-hands› reads them");
  const std::size_t joints = found.joints() - (with_hands ? 2 * hand_joints : 0);
  const JointMap body = reading.layouts().by_count(joints, found.axes(), files[0].shown(),
                                                   fmt::format("openpose-{}", joints));
  found.deliver(with_hands ? body_with_hands(body) : body, frame_numbers_in(frames), files, reading,
                sink);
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
    of_videos = text.find("\"people\"") != text.rfind("\"people\"");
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
