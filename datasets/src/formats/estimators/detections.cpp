#include "formats/estimators/detections.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/words.hpp"
#include "formats/assembly.hpp"
#include "layouts/anatomy.hpp"
#include "open/frames/gaps.hpp"

namespace skelkern {
namespace {

constexpr double least_for_hands = 0.05;
constexpr float unseen_value = std::numeric_limits<float>::quiet_NaN();

void check_keypoints(const JsonField& values, std::size_t per_joint, std::string_view where) {
  if (values.irregular || values.count == 0 || values.count % per_joint != 0) {
    fail("{}: the keypoints are not a list of numbers, {} for each joint", where, per_joint);
  }
  check_limit(where, values.count / per_joint, limits::joints, "joints");
}

}  // namespace

void Detections::start_body(std::size_t frame) {
  sightings_.push_back({frame});
  sightings_.back().pose.reserve(joints_ * axes_);
}

void Detections::add_joints(const JsonField& values, int axes, std::string_view where,
                            std::size_t sure) {
  check_keypoints(values, axes + 1, where);
  const ReadOptions& options = reading_.options();
  for (std::size_t at = 0; at < values.count; at += axes + 1) {
    const bool lenient = at / (axes + 1) >= sure && !options.min_confidence;
    lenient_ = lenient_ || lenient;
    add_joint(std::span(values.numbers).subspan(at, axes), values.numbers[at + axes],
              lenient ? least_for_hands : least_confidence(options), where);
  }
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
              scores != nullptr ? scores->numbers[joint] : HUGE_VALF,
              least_confidence(reading_.options()), where);
  }
}

// In 3-D a joint at zero may be the root, which only the whole clip can tell.
void Detections::add_joint(std::span<const float> point, float confidence, double least,
                           std::string_view where) {
  if (axes_ == 0) axes_ = static_cast<int>(point.size());
  if (point.size() != static_cast<std::size_t>(axes_))
    fail("{}: 2-D and 3-D joints are mixed", where);
  faint_ = faint_ || (confidence > 0 && confidence < least);
  bool seen = !(confidence < least) && (axes_ == 3 || point[0] != 0 || point[1] != 0);
  for (const float value : point) {  // before people are followed, which a wild joint would upset
    wild_ += seen && std::abs(value) > limits::coordinate ? 1 : 0;
    seen = seen && std::abs(value) <= limits::coordinate;
  }
  for (const float value : point) sightings_.back().pose.push_back(seen ? value : unseen_value);
}

void Detections::add_unseen_joints(std::size_t count) {
  auto& pose = sightings_.back().pose;
  pose.insert(pose.end(), count * axes_, unseen_value);
}

void Detections::finish_body(std::string_view where) {
  const std::size_t joints = sightings_.back().pose.size() / axes_;
  if (joints_ == 0) joints_ = joints;
  if (joints != joints_) {
    fail("{}: a body with {} joints; expected {}, as in those before it", where, joints, joints_);
  }
}

void Detections::reorder(std::span<const std::size_t> places) {
  for (auto& sighting : sightings_) sighting.frame = places[sighting.frame];
}

void Detections::deliver(const JointMap& map, std::vector<std::int64_t> frame_numbers,
                         std::span<const InputFile> files, Sink& sink) const {
  const auto trails = follow_people(sightings_, axes_);
  const std::size_t people = std::max<std::size_t>(trails.size(), 1);
  std::size_t bytes = 0;
  for (const auto& file : files) bytes += file.bytes.size();
  check_recording(files[0].shown(), *map.layout, people, frame_numbers.size(), bytes);
  Clip clip(map.layout, static_cast<int>(people), static_cast<int>(frame_numbers.size()));
  clip.frame_numbers = std::move(frame_numbers);
  std::size_t kept = 0;
  for (int person = 0; person < static_cast<int>(trails.size()); ++person) {
    for (const Sighting* sighting : trails[person]) {
      for (std::size_t joint = 0; joint < joints_; ++joint) {
        if (map.places[joint] < 0) continue;
        const auto point = clip.point(person, static_cast<int>(sighting->frame), map.places[joint]);
        std::copy_n(&sighting->pose[joint * axes_], axes_, point.begin());
      }
      ++kept;
    }
  }
  mask_zeros(clip);
  restore_absent_frames(clip);
  note_least_confidence(reading_, sink);
  if (people > 1 || kept < sightings_.size()) {
    sink.note("people", "followed by their poses; fragments and bystanders are left out");
  }
  if (lenient_)
    sink.note("confidence", fmt::format("for hands and face, below {}", least_for_hands));
  if (wild_ > 0) {
    sink.warn(
        fmt::format("{}: joints that are infinite or beyond {:g} count as missing: {} of them",
                    files[0].shown(), limits::coordinate, wild_));
  }
  // Of a 3-D body, only its posture tells.
  const auto usual_up = axes_ == 2                                                         ? "-y"
                        : body_levels(*map.layout).size() < 2 && map.space.usual_up == "z" ? "z"
                                                                                           : "";
  deliver_clip(std::move(clip), map,
               {.usual_up = usual_up, .faint = faint_, .guessed = map.space.guessed}, reading_,
               sink);
}

std::string_view estimator_of(std::string_view head) {
  const auto has = [&](std::string_view key) { return head.find(key) != std::string_view::npos; };
  const auto start = trimmed(head);
  if (!start.starts_with('{') && !start.starts_with('[')) return {};
  if (has("\"people\"") && (start.starts_with('{') || has("\"pose_keypoints"))) return "openpose";
  if (has("\"keypoint_id2name\"") || has("\"instance_info\"") || has("\"keypoint_scores\"") ||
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
    fail<StrayFile>("{}: not the JSON of OpenPose, AlphaPose or MMPose", file.shown());
  fail<StrayFile>("{}: not in the format {}; ‹format={}› reads it", file.shown(), expected, other);
}

}  // namespace skelkern
