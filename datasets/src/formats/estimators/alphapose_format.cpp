// AlphaPose: a JSON file for each video, with a record for each person and image.

#include <map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/text/words.hpp"
#include "formats/estimators/detections.hpp"
#include "formats/estimators/whole_body.hpp"
#include "formats/formats.hpp"
#include "formats/frame_files.hpp"
#include "layouts/chooser.hpp"

namespace skelkern {
namespace {

// AlphaPose has no model of 17 joints but COCO's.
JointMap alphapose_joints(std::size_t joints, const Reading& reading, std::string_view where) {
  if (reading.options().layout.empty()) {
    if (auto map = whole_body_of(joints, 2)) return std::move(*map);
  }
  return reading.layouts().by_count(joints, 2, where, joints == 17 ? "coco-17" : "halpe-26");
}

void read_alphapose_file(const InputFile& file, const Reading& reading, Sink& sink) {
  Detections found;
  std::vector<std::string> names;  // of the images, by first appearance
  std::map<std::string, std::size_t> places;
  each_json_object(file, [&](const JsonObject& record) {
    const auto* image = record.find("image_id");
    if (!record.key.empty() || image == nullptr) return;
    const std::size_t frame = places.emplace(image->text, names.size()).first->second;
    if (frame == names.size()) names.push_back(image->text);
    const auto* keypoints = record.find("keypoints");
    if (keypoints == nullptr) return;
    const auto where = fmt::format("{}: image {}", file.shown(), excerpt(image->text));
    found.start_body(frame);
    found.add_joints(*keypoints, 2, where, joints_of_body(keypoints->count / 3));
    found.finish_body(where);
  });
  if (found.empty()) refuse_other_json(file, "alphapose");

  found.sort_frames(names, natural_less);
  found.deliver(alphapose_joints(found.joints(), reading, file.shown()), frame_numbers_in(names),
                {&file, 1}, reading, sink);
}

// AlphaPose gives every result the same file name, and then it is the folder that names the clip.
std::string alphapose_clip(std::string_view name) {
  const bool unnamed = base_name(name) == "alphapose-results.json";
  return std::string(unnamed ? folder_of(name) : without_extension(name));
}

void read_alphapose(Reading& reading) {
  reading.each_group(alphapose_clip, [&](std::span<const InputFile> files, Sink& sink) {
    for (const auto& file : files) read_alphapose_file(file, reading, sink);
  });
}

}  // namespace

Format alphapose_format() {
  return {.name = "alphapose",
          .claims = is_json_name,
          .resembles = [](std::string_view head) { return estimator_of(head) == "alphapose"; },
          .read = read_alphapose};
}

}  // namespace skelkern
