#include "open/frames/normaliser.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/words.hpp"
#include "open/habits.hpp"
#include "skelkern/known_layouts.hpp"

namespace skelkern {
namespace {

constexpr float least_for_lenient = 0.05F;

// MediaPipe writes 0 for every point of a hand or face.
std::vector<bool> unrated_joints(const Layout& layout) {
  std::vector<bool> unrated(layout.joints.size());
  if (!layout.name.starts_with("mediapipe") && layout.name != "asl-signs") return unrated;
  const auto& pose = builtin_layout("mediapipe-pose")->joints;
  for (int joint = 0; joint < layout.size(); ++joint) {
    unrated[joint] = is_one_of(layout.name, "mediapipe-hand mediapipe-hands") ||
                     std::ranges::find(pose, layout.joints[joint]) == pose.end();
  }
  return unrated;
}

// Between separate pictures there is nobody to follow.
std::vector<PersonSeen> people_by_rank(std::span<const Sighting> sightings) {
  std::vector<std::size_t> seen(std::ranges::max(sightings, {}, &Sighting::frame).frame + 1);
  std::vector<PersonSeen> people;
  for (int at = 0; at < std::ssize(sightings); ++at) {
    const std::size_t rank = seen[sightings[at].frame]++;
    people.resize(std::max(people.size(), rank + 1));
    people[rank].push_back(at);
  }
  return people;
}

}  // namespace

Normaliser::Normaliser(const ReadingRules& rules, Space space, const Layout& layout)
    : rules_(rules),
      space_(std::move(space)),
      unrated_(unrated_joints(layout)),
      up_(rules.stated_up(space_)) {}

void Normaliser::whole(Footage& footage, std::string_view where, Sink& sink) {
  Clip& clip = footage.recording.clip;
  const bool listed = !footage.sightings.empty();
  if (const WildValues wild = mask(listed ? footage.bodies : clip); wild.count > 0) {
    const int frame = listed ? footage.sightings[wild.frame].frame : wild.frame;
    sink.warn(fmt::format(
        "{}: {} is infinite or beyond {:g} in frame {} of {}, and counts as missing{}", where,
        clip.layout->joints[wild.joint], limits::coordinate, clip.frame_number(frame), clip.name,
        wild.count > 1 ? fmt::format(", as do {} more", wild.count - 1) : ""));
  }
  if (sifted_) {
    sink.note("confidence", fmt::format("a joint below {} is missing; ‹min_confidence› overrides",
                                        least_confidence()));
  }
  if (!space_.lenient.empty() && !rules_.options.min_confidence)
    sink.note("confidence", fmt::format("for hands and face, below {}", least_for_lenient));
  if (listed || (clip.people > 1 && !space_.exact)) place_people(footage, where, sink);
  if (!space_.exact && !space_.finished) restore_absent_frames(clip);
  if (rules_.aspect != 1) {
    square_up(clip) ? sink.note("picture", fmt::format("{}, so x and z are multiplied by {:.3g}",
                                                       rules_.options.picture_size, rules_.aspect))
                    : sink.warn(fmt::format("{}: ‹picture_size› is not used, as the coordinates of "
                                            "{} are not shares of a picture",
                                            where, clip.name));
  }
  finish(clip);
  sink.note("units", metres() == 0   ? "not stated, and left as they are"
                     : metres() == 1 ? "metres"
                                     : fmt::format("{} m, turned into metres", metres()));
}

Clip Normaliser::next(Clip frame, std::span<const int> ids) {
  mask(frame);
  frame = tracker_.seated(frame, 0, ids);
  if (rules_.aspect != 1) square_up(frame);
  finish(frame);
  const UpAxis* up = up_;
  if (up == nullptr) {  // with no later frames to go by, the first body decides
    const Posture posture(frame);
    up = rules_.judge_up(posture, space_.usual_up, frame.layout->axes).up;
    if (up == nullptr) fail("the body does not show which axis points up; give ‹up›");
    if (posture.seen()) up_ = up;
  }
  turn_upright(frame, *up);
  if (rules_.options.mirror.value_or(false)) mirror_bodies(frame);
  return frame;
}

WildValues Normaliser::mask(Clip& bodies) {
  mask_faint(bodies);
  const WildValues wild = mask_wild_values(bodies);
  if (!space_.exact) mask_zeros(bodies);
  return wild;
}

void Normaliser::mask_faint(Clip& bodies) {
  auto& confidences = bodies.confidences;
  const auto is_positive = [](float confidence) { return confidence > 0; };
  if (space_.confidences == Confidences::doubtful && std::ranges::any_of(confidences, is_positive))
    space_.confidences = Confidences::meant;
  if (space_.confidences == Confidences::doubtful ||
      std::ranges::all_of(confidences, [](float confidence) { return std::isnan(confidence); }))
    confidences.clear();
  const bool asked = rules_.options.min_confidence.has_value();
  if (confidences.empty() || (space_.confidences == Confidences::applied && !asked)) return;

  sifted_ = true;
  std::vector<float> least(unrated_.size(), static_cast<float>(least_confidence()));
  for (const int joint : space_.lenient) least[joint] = asked ? least[joint] : least_for_lenient;
  const int axes = bodies.layout->axes;
  for (std::size_t at = 0; at < confidences.size(); ++at) {
    const std::size_t joint = at % least.size();
    if (confidences[at] == 0 && unrated_[joint]) confidences[at] = NAN;
    if (!(confidences[at] < least[joint])) continue;
    dropped_faint_ = dropped_faint_ || confidences[at] > 0;
    std::fill_n(&bodies.coordinates[at * axes], axes, NAN);
  }
}

void Normaliser::place_people(Footage& footage, std::string_view where, Sink& sink) const {
  Clip& clip = footage.recording.clip;
  auto& sightings = footage.sightings;
  if (sightings.empty()) {
    for (int pose = 0; pose < clip.people * clip.frames; ++pose)
      sightings.push_back({pose % clip.frames, pose / clip.frames});
    footage.bodies = clip;
  }
  const Clip bodies = std::move(footage.bodies);
  const auto people = space_.crowd     ? follow_crowd(bodies, sightings)
                      : footage.stills ? people_by_rank(sightings)
                                       : follow_people(bodies, sightings);
  const std::size_t count = std::max<std::size_t>(people.size(), 1);
  clip.coordinates = bounded_clip(where, clip.layout, count, clip.frames).coordinates;
  clip.people = static_cast<int>(count);
  clip.confidences.clear();
  const std::size_t scores = clip.layout->scores.size();
  bool followed = false;
  for (int person = 0; person < std::ssize(people); ++person) {
    for (const int at : people[person]) {
      clip.set_pose(person, sightings[at].frame, bodies, at / bodies.frames, at % bodies.frames);
      const int id = sightings[at].id;
      followed = followed || id != sightings[people[person].front()].id ||
                 (id < 0 && (count > 1 || people[0].size() < sightings.size()));
    }
  }
  for (int at = 0; at < bodies.frames; ++at)
    std::copy_n(bodies.scores.data() + at * scores, scores,
                clip.scores.data() + sightings[at].frame * scores);
  if (!followed) return;
  sink.note("people", space_.crowd
                          ? "followed by their poses; fragments and bystanders are left out"
                          : "followed by their poses, with any ids as a hint");
}

bool Normaliser::square_up(Clip& clip) const {
  const bool y_first =
      up_ != nullptr ? up_->from[1] == 0 : rules_.options.habits.contains(habits::y_first);
  return undo_picture_shares(clip, rules_.aspect, y_first ? 0 : 1);
}

void Normaliser::finish(Clip& clip) const {
  if (rules_.attaches_hands && !space_.finished) attach_hands(clip);
  if (const double scale = metres(); scale > 0 && scale != 1) {
    for (float& value : clip.coordinates) value = static_cast<float>(value * scale);
  }
  rules_.set_times(clip);
}

std::string Normaliser::why_no_body() const {
  if (!dropped_faint_) return "no body in any frame";
  return fmt::format(
      "no body in any frame, as every confidence is below {}; ‹min_confidence› lowers that",
      least_confidence());
}

}  // namespace skelkern
