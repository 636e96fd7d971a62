// MMPose: a JSON file for each video, or for each image, with `instances` of `keypoints` and their
// scores. Its demos also name the joints, in `meta_info`.

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/words.hpp"
#include "formats/assembly.hpp"
#include "formats/estimators/detections.hpp"
#include "formats/estimators/whole_body.hpp"
#include "formats/formats.hpp"
#include "formats/frame_files.hpp"
#include "layouts/chooser.hpp"

namespace skelkern {
namespace {

struct MmposeVideo {
  Detections found;
  std::vector<std::int64_t> frames{};  // those that are complete
  bool frame_is_open = false;
  std::vector<std::string> names{};
  std::vector<float> links{};  // pairs of joints
};

std::vector<std::string> mmpose_names(const JsonObject& numbered, const InputFile& file) {
  std::vector<std::string> names;
  while (names.size() < numbered.fields.size()) {
    const auto* name = numbered.find(std::to_string(names.size()));
    if (name == nullptr) fail("{}: keypoint_id2name has no joint {}", file.shown(), names.size());
    names.push_back(name->text);
  }
  return names;
}

std::int64_t mmpose_frame(const JsonField& id, const InputFile& file) {
  const auto number = number_in(id.text);
  if (!number || !(std::abs(*number) < limits::coordinate) || *number != std::floor(*number)) {
    fail("{}: frame_id is {}; expected a whole number", file.shown(), excerpt(id.text));
  }
  return static_cast<std::int64_t>(*number);
}

void take_mmpose_object(const JsonObject& object, const InputFile& file, MmposeVideo& video) {
  if (object.key == "keypoint_id2name") video.names = mmpose_names(object, file);
  if (const auto* links = object.find("skeleton_links")) video.links = links->numbers;
  if (!object.key.empty() && object.key != "instance_info" && object.key != "instances") return;
  if (const auto* keypoints = object.find("keypoints");
      keypoints != nullptr && object.find("image_id") == nullptr) {
    const auto where = fmt::format("{}: entry {}", file.shown(), video.frames.size() + 1);
    video.found.start_body(video.frames.size());
    video.found.add_joints(*keypoints, object.find("keypoint_scores"), where);
    video.found.finish_body(where);
    video.frame_is_open = true;
  }
  if (const auto* id = object.find("frame_id"); id != nullptr && object.key != "instances") {
    check_limit(file.shown(), video.frames.size() + 1, limits::frames, "frames in one recording");
    video.frames.push_back(mmpose_frame(*id, file));
    video.frame_is_open = false;
  }
}

JointMap mmpose_joints(const MmposeVideo& video, const Reading& reading, std::string_view where) {
  const std::size_t joints = video.found.joints();
  const int axes = video.found.axes();
  if (!video.names.empty() && video.names.size() != joints) {
    fail("{}: meta_info names {} joints, but the bodies have {}", where, video.names.size(),
         joints);
  }
  if (reading.options().layout.empty() && joints > 100) {  // 68 may as well be a face
    if (auto map = whole_body_of(joints, axes)) return std::move(*map);
  }
  if (video.names.empty()) return reading.layouts().by_count(joints, axes, where, "halpe-26");
  return reading.layouts().by_names(video.names, axes, where,
                                    parents_along_links(video.links, joints));
}

void read_mmpose_clip(std::span<const InputFile> files, const Reading& reading, Sink& sink) {
  MmposeVideo video;
  std::vector<std::string> names;
  for (const auto& file : files) names.push_back(file.name);
  const auto numbers = frame_numbers_in(names);
  for (std::size_t index = 0; index < files.size(); ++index) {
    const InputFile& file = files[index];
    const std::size_t before = video.frames.size();
    each_json_object(file,
                     [&](const JsonObject& object) { take_mmpose_object(object, file, video); });
    if (video.frames.size() == before) {
      video.frames.push_back(numbers[index]);
    } else if (video.frame_is_open) {
      fail("{}: the last instances have no frame_id", file.shown());
    }
    video.frame_is_open = false;
  }
  if (video.found.empty()) refuse_other_json(files[0], "mmpose");
  video.found.sort_frames(video.frames, std::less());
  if (const auto twin = std::ranges::adjacent_find(video.frames); twin != video.frames.end())
    fail("{}: two entries have the frame_id {}", files[0].shown(), *twin);
  JointMap map = mmpose_joints(video, reading, files[0].shown());
  if (video.found.axes() == 3) {
    // It stands what it shows along z: hands by a turn, and bodies by a reflection.
    map.space.usual_up = "z";
    map.space.guessed.mirrored = true;
  }
  video.found.deliver(map, video.frames, files, reading, sink);
}

void read_mmpose(Reading& reading) {
  bool of_images = false;
  reading.peek([&](const InputFile& file) {
    const auto text = decode_head(file, 1U << 22);
    of_images = estimator_of(text) == "mmpose" && text.find("\"frame_id\"") == std::string::npos;
  });
  const auto names = reading.names();
  if (of_images && names.size() > 1) {
    return reading.each_group(clips_of_frame_files(names),
                              [&](std::span<const InputFile> files, Sink& sink) {
                                read_mmpose_clip(files, reading, sink);
                              });
  }
  reading.each_file([&](const InputFile& file, Sink& sink) {
    read_mmpose_clip({&file, 1}, reading, sink);
  });
}

}  // namespace

Format mmpose_format() {
  return {.name = "mmpose",
          .claims = is_json_name,
          .resembles = [](std::string_view head) { return estimator_of(head) == "mmpose"; },
          .read = read_mmpose};
}

}  // namespace skelkern
