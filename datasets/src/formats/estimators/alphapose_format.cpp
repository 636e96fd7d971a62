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
  std::map<std::string, std::size_t> images;  // each with its place by first appearance
  each_json_object(file, [&](const JsonObject& record) {
    const auto* image = record.find("image_id");
    if (!record.key.empty() || image == nullptr) return;
    const std::size_t frame = images.emplace(image->text, images.size()).first->second;
    const auto* keypoints = record.find("keypoints");
    if (keypoints == nullptr) return;
    const auto where = fmt::format("{}: image {}", file.shown(), excerpt(image->text));
    found.start_body(frame);
    found.add_joints(*keypoints, 2, where, joints_of_body(keypoints->count / 3));
    found.finish_body(where);
  });
  if (found.empty()) refuse_other_json(file, "alphapose");

  std::vector<std::string> names;
  for (const auto& [name, place] : images) names.push_back(name);
  names = distinct(std::move(names));
  std::vector<std::size_t> places(names.size());
  for (std::size_t place = 0; place < names.size(); ++place) places[images[names[place]]] = place;
  found.reorder(places);
  found.deliver(alphapose_joints(found.joints(), reading, file.shown()), frame_numbers_in(names),
                {&file, 1}, reading, sink);
}

// AlphaPose gives every result the same file name, and then it is the folder that names the clip.
std::string alphapose_clip(std::string_view name) {
  const bool unnamed = base_name(name) == "alphapose-results.json";
  return std::string(unnamed ? folder_of(name) : without_extension(name));
}

}  // namespace

Format alphapose_format() {
  return {.name = "alphapose",
          .claims = is_json_name,
          .resembles = [](std::string_view head) { return estimator_of(head) == "alphapose"; },
          .read =
              [](Reading& reading) {
                reading.each_group(alphapose_clip,
                                   [&](std::span<const InputFile> files, Sink& sink) {
                                     for (const auto& file : files)
                                       read_alphapose_file(file, reading, sink);
                                   });
              }};
}

}  // namespace skelkern
