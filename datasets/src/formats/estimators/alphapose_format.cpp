// AlphaPose: a JSON file for each video, with a record for each person and image.

#include <cctype>
#include <map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/text/words.hpp"
#include "formats/assembly.hpp"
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

// AlphaPose gives every result the same file name, and then it is the folder that names the clip.
std::string alphapose_clip(std::string_view name) {
  const bool unnamed = base_name(name) == "alphapose-results.json";
  return std::string(unnamed ? folder_of(name) : without_extension(name));
}

struct AlphaPoseVideo {
  Detections found{};
  std::vector<std::string> names{};  // of the images, by first appearance
  std::map<std::string, std::size_t> places{};
};

std::map<std::string, AlphaPoseVideo> alphapose_videos(const InputFile& file,
                                                       const Reading::GroupKey& video_of) {
  std::map<std::string, AlphaPoseVideo> videos;
  each_json_object(file, [&](const JsonObject& record) {
    const auto* image = record.find("image_id");
    if (!record.key.empty() || image == nullptr) return;
    auto& [found, names, places] = videos[video_of(image->text)];
    const std::size_t frame = places.emplace(image->text, names.size()).first->second;
    if (frame == names.size()) names.push_back(image->text);
    const auto* keypoints = record.find("keypoints");
    if (keypoints == nullptr) return;
    const auto where = fmt::format("{}: image {}", file.shown(), excerpt(image->text));
    found.start_body(frame);
    found.add_joints(*keypoints, 2, where, joints_of_body(keypoints->count / 3));
    found.finish_body(where);
  });
  std::erase_if(videos, [](const auto& video) { return video.second.found.empty(); });
  if (videos.empty()) refuse_other_json(file, "alphapose");
  return videos;
}

// Without the numbers that stand alone, as those of a clock do: `take1_12-00` gives `take1_-`.
std::string without_lone_numbers(std::string_view name) {
  std::string kept;
  for (const char c : name) {
    const bool is_lone =
        std::isdigit(static_cast<unsigned char>(c)) != 0 &&
        (kept.empty() || std::isalnum(static_cast<unsigned char>(kept.back())) == 0);
    if (!is_lone) kept += c;
  }
  return kept;
}

// A folder of images may have held the frames of several videos.
void read_alphapose_file(const InputFile& file, const Reading& reading, Sink& sink) {
  auto videos = alphapose_videos(file, [](std::string_view) { return std::string(); });
  const auto& images = videos.begin()->second.names;
  const auto video_of = clips_of_frame_files(images);
  const auto kinds = each_of(distinct(each_of(images, video_of)), without_lone_numbers);
  if (distinct(kinds).size() > 1) videos = alphapose_videos(file, video_of);
  for (auto& [name, video] : videos) {
    video.found.sort_frames(video.names, natural_less);
    const JointMap map = alphapose_joints(video.found.joints(), reading, file.shown());
    Footage footage = video.found.footage(map, frame_numbers_in(video.names), {&file, 1});
    if (videos.size() > 1)
      footage.recording.clip.name = fmt::format("{}/{}", alphapose_clip(file.name), name);
    deliver_footage(std::move(footage), map, reading, sink);
  }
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
