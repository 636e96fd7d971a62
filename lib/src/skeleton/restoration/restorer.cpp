#include "skeleton/restoration/restorer.hpp"

#include <algorithm>

#include "skeleton/geometry.hpp"
#include "skeleton/preparation/people.hpp"
#include "skeleton/preparation/temporal_steps.hpp"
#include "skeleton/wild_joints.hpp"

namespace skelkern {
namespace {

// Of a clip's frames: a joint that is missing in more is lacking, or unseen.
constexpr double lacking_share = 0.2;
constexpr double unseen_share = 0.9;

// For each joint, the share of the poses in which it is missing.
std::vector<double> missing_shares(const Clip& clip) {
  std::vector<double> shares(clip.layout->joints.size());
  int poses = 0;
  for (int person = 0; person < clip.people; ++person) {
    for (int frame = 0; frame < clip.frames; ++frame) {
      if (!appears(clip, person, frame)) continue;
      ++poses;
      for (int joint = 0; joint < clip.layout->size(); ++joint)
        shares[joint] += clip.missing(person, frame, joint) ? 1 : 0;
    }
  }
  for (double& share : shares) share /= std::max(poses, 1);
  return shares;
}

// A few frames of a few clips, each from each person's point of view.
std::vector<Clip> sample_of(const ClipSource& source, std::span<const std::size_t> clips) {
  constexpr std::size_t most_clips = 100;
  constexpr int most_frames = 12;
  const std::size_t count = std::min(clips.size(), most_clips);
  std::vector<Clip> sample;
  for (std::size_t i = 0; i < count; ++i) {
    for (const Clip& view : points_of_view(source.clip(clips[i * clips.size() / count]))) {
      Clip& few = sample.emplace_back(view.layout, 1, std::min(view.frames, most_frames));
      for (int frame = 0; frame < few.frames; ++frame)
        few.set_pose(0, frame, view, 0,
                     (2 * frame + 1) * std::int64_t{view.frames} / (2L * few.frames));
      mend_wild_joints(few);
    }
  }
  return sample;
}

std::vector<int> dependable_joints(const std::vector<Clip>& sample, const Layout& layout) {
  constexpr double most_clips_lacking = 0.05;
  constexpr std::size_t most_joints = 200;
  std::vector<double> lacking(layout.joints.size());
  for (const Clip& clip : sample) {
    const auto shares = missing_shares(clip);
    for (std::size_t joint = 0; joint < shares.size(); ++joint)
      lacking[joint] += shares[joint] > lacking_share ? 1 : 0;
  }
  for (const int joint : layout.detail) lacking[joint] = HUGE_VAL;
  std::vector<int> joints;
  for (int joint = 0; joint < layout.size() && joints.size() < most_joints; ++joint) {
    if (lacking[joint] <= most_clips_lacking * static_cast<double>(sample.size()))
      joints.push_back(joint);
  }
  return joints;
}

Clip person_alone(const Clip& clip, int person) {
  Clip alone(clip.layout, 1, clip.frames);
  for (int frame = 0; frame < clip.frames; ++frame) {
    if (appears(clip, person, frame)) alone.set_pose(0, frame, clip, person, frame);
  }
  return alone;
}

}  // namespace

Restorer::Restorer(const ClipSource& source, std::span<const std::size_t> clips)
    : Restorer(sample_of(source, clips), *source.layout()) {}

Restorer::Restorer(const std::vector<Clip>& sample, const Layout& layout)
    : proportions_(sample, layout), poses_(sample, dependable_joints(sample, layout)) {}

Restorer::Restorer(const Record& record, const Layout& layout)
    : proportions_(record.group("proportions"), layout), poses_(record.group("poses"), layout) {}

Record Restorer::record() const {
  Record record;
  record.put_group("proportions", proportions_.record());
  record.put_group("poses", poses_.record());
  return record;
}

Repairs Restorer::restore(Clip& clip) const {
  Repairs repairs;
  // One picture holds everyone, so all must ask for about the same factor.
  double log_factors = 0;
  repairs.stretched = true;
  for (int person = 0; person < clip.people && repairs.stretched; ++person) {
    const double factor =
        proportions_.upright_factor(clip.people == 1 ? clip : person_alone(clip, person));
    repairs.stretched = factor != 1;
    log_factors += std::log(factor);
  }
  const auto upright = static_cast<float>(std::exp(log_factors / clip.people));
  for (std::size_t y = 1; repairs.stretched && y < clip.coordinates.size(); y += clip.layout->axes)
    clip.coordinates[y] *= upright;

  const auto shares = missing_shares(clip);
  for (const int joint : poses_.joints()) {
    if (shares[joint] > lacking_share) repairs.lacking.push_back(joint);
    if (shares[joint] > unseen_share) repairs.unseen.push_back(joint);
  }
  for (int person = 0; person < clip.people && !repairs.lacking.empty(); ++person) {
    constexpr int longest_bridge = 3;
    Clip alone = person_alone(clip, person);
    mend_wild_joints(alone);
    fill_gaps(alone, longest_bridge);
    const double by_bones = proportions_.size_of(alone);
    const double size = by_bones > 0 ? by_bones : poses_.size_by_spread(alone);
    if (!(size > 0 && std::isfinite(size))) continue;
    poses_.complete(alone, size);
    for (int frame = 0; frame < clip.frames; ++frame) {
      if (appears(clip, person, frame)) clip.set_pose(person, frame, alone, 0, frame);
    }
  }
  return repairs;
}

}  // namespace skelkern
