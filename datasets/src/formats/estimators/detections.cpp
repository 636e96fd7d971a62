#include "formats/estimators/detections.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/words.hpp"
#include "formats/assembly.hpp"
#include "layouts/anatomy.hpp"

namespace skelkern {
namespace {

void check_keypoints(const JsonField& values, std::size_t per_joint, std::string_view where) {
  if (values.irregular || values.count == 0 || values.count % per_joint != 0) {
    fail("{}: the keypoints are not a list of numbers, {} for each joint", where, per_joint);
  }
  check_limit(where, values.count / per_joint, limits::joints, "joints");
}

}  // namespace

void Detections::start_body(std::size_t frame, int axes) {
  sightings_.push_back({static_cast<int>(frame)});
  if (axes_ == 0) axes_ = axes;
}

void Detections::add_joints(const JsonField& values, int axes, std::string_view where,
                            std::size_t sure) {
  check_keypoints(values, axes + 1, where);
  sure_ = sure;
  for (std::size_t at = 0; at < values.count; at += axes + 1)
    add_joint(std::span(values.numbers).subspan(at, axes), values.numbers[at + axes], where);
}

void Detections::add_joints(const JsonField& values, const JsonField* scores,
                            std::string_view where) {
  const std::size_t axes = values.width;
  if (axes != 2 && axes != 3) fail("{}: the keypoints are not lists of x y or of x y z", where);
  check_keypoints(values, axes, where);
  const std::size_t joints = values.count / axes;
  if (scores != nullptr && scores->count != joints) {
    fail("{}: {} keypoints, but {} scores", where, joints, scores->count);
  }
  for (std::size_t joint = 0; joint < joints; ++joint) {
    add_joint(std::span(values.numbers).subspan(joint * axes, axes),
              scores != nullptr ? scores->numbers[joint] : NAN, where);
  }
}

void Detections::add_joint(std::span<const float> point, float confidence, std::string_view where) {
  if (axes_ == 0) axes_ = static_cast<int>(point.size());
  if (point.size() != static_cast<std::size_t>(axes_))
    fail("{}: 2-D and 3-D joints are mixed", where);
  coordinates_.insert(coordinates_.end(), point.begin(), point.end());
  confidences_.push_back(confidence);
}

void Detections::add_unseen_joints(std::size_t count) {
  coordinates_.insert(coordinates_.end(), count * axes_, NAN);
  confidences_.insert(confidences_.end(), count, NAN);
}

void Detections::finish_body(std::string_view where) {
  const std::size_t joints = confidences_.size() - (sightings_.size() - 1) * joints_;
  if (joints_ == 0) joints_ = joints;
  if (joints != joints_) {
    fail("{}: a body with {} joints; expected {}, as in those before it", where, joints, joints_);
  }
}

Footage Detections::footage(const JointMap& map, std::vector<std::int64_t> frame_numbers,
                            std::span<const InputFile> files) const {
  std::size_t bytes = 0;
  for (const auto& file : files) bytes += file.bytes.size();
  check_recording(files[0].shown(), *map.layout, 1, frame_numbers.size(), bytes);
  check_recording(files[0].shown(), *map.layout, sightings_.size(), 1, bytes);

  // Of a 3-D body, only its posture tells.
  const bool z_is_up = body_levels(*map.layout).size() < 2 && map.space.usual_up == "z";
  Footage footage;
  footage.space = {.confidences = Confidences::meant, .crowd = true, .guessed = map.space.guessed};
  footage.space.usual_up = axes_ == 2 ? "-y" : z_is_up ? "z" : "";
  footage.sightings = sightings_;
  footage.bodies = Clip(map.layout, 1, static_cast<int>(sightings_.size()));
  footage.recording.clip = Clip(map.layout, 1, static_cast<int>(frame_numbers.size()));
  footage.recording.clip.frame_numbers = std::move(frame_numbers);
  for (std::size_t at = 0; at < confidences_.size(); ++at) {
    const auto body = static_cast<int>(at / joints_);
    const int place = map.places[at % joints_];
    if (place < 0) continue;
    if (at >= sure_ && body == 0) footage.space.lenient.push_back(place);
    std::copy_n(&coordinates_[at * axes_], axes_, footage.bodies.point(0, body, place).begin());
    footage.bodies.confidence(0, body, place) = confidences_[at];
  }
  return footage;
}

void Detections::deliver(const JointMap& map, std::vector<std::int64_t> frame_numbers,
                         std::span<const InputFile> files, const Reading& reading,
                         Sink& sink) const {
  deliver_footage(footage(map, std::move(frame_numbers), files), map, reading, sink);
}

std::string_view estimator_of(std::string_view head) {
  const auto has = [&](std::string_view key) { return head.find(key) != std::string_view::npos; };
  const auto start = trimmed(head);
  if (!start.starts_with('{') && !start.starts_with('[')) return {};
  if (has("\"people\"") &&
      (has("\"pose_keypoints") || (start.starts_with('{') && !has("\"joints\"") &&
                                   !has("\"keypoints\"") && !has("\"landmarks\""))))
    return "openpose";
  if (has("\"bodies\"") && has("\"AlphaPose v")) return "openpose";
  if (has("\"keypoint_id2name\"") || has("\"instance_info\"") ||
      (has("\"keypoint_scores\"") && !has("\"frame") && !has("\"time")) ||
      (has("\"frame_id\"") && has("\"instances\""))) {
    return "mmpose";
  }
  return start.starts_with('[') && has("\"image_id\"") && has("\"keypoints\"") ? "alphapose" : "";
}

void refuse_other_json(const InputFile& file, std::string_view expected) {
  const auto head = decode_head(file, 1U << 16);
  const auto other = estimator_of(head);
  if (other == expected) fail<StrayFile>("{}: no body in any frame", file.shown());
  if (other.empty())
    fail<StrayFile>(
        "{}: not the JSON of OpenPose, AlphaPose or MMPose; it starts with {}. ‹format=json› looks "
        "for poses in any JSON",
        file.shown(), excerpt(trimmed(head)));
  fail<StrayFile>("{}: not in the format {}; ‹format={}› reads it", file.shown(), expected, other);
}

}  // namespace skelkern
