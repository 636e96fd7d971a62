#include "skeleton/restoration/restorer.hpp"

#include <algorithm>
#include <cmath>

#include "base/places.hpp"
#include "base/quantile.hpp"
#include "skeleton/geometry.hpp"
#include "skeleton/preparation/people.hpp"
#include "skeleton/preparation/temporal_steps.hpp"
#include "skeleton/wild_joints.hpp"

namespace skelkern {
namespace {

// A straight line serves for a gap of this many frames.
constexpr int longest_bridge = 3;
// A joint is lacking from a clip if longer gaps take over this share of it.
constexpr double lacking_share = 0.2;

struct Gaps {
  double share = 0;    // of the poses
  double central = 0;  // the same, with those near the clip's ends counting little
};

// For each joint.
std::vector<Gaps> gaps_in(const Clip& clip) {
  std::vector<Gaps> gaps(clip.layout->joints.size());
  Gaps all;
  for (int person = 0; person < clip.people; ++person) {
    std::vector<int> frames;
    std::vector<double> sums{0};  // of the weights before each of those
    for (int frame = 0; frame < clip.frames; ++frame) {
      if (!appears(clip, person, frame)) continue;
      const double time = (frame + 0.5) / clip.frames;
      frames.push_back(frame);
      sums.push_back(sums.back() + std::pow(time * (1 - time), 2));
    }
    const int count = static_cast<int>(frames.size());
    all = {all.share + count, all.central + sums.back()};
    for (int joint = 0; joint < clip.layout->size(); ++joint) {
      for (int end = 0, first = 0; end <= count; ++end) {
        if (end < count && clip.missing(person, frames[end], joint)) continue;
        if (end - first > longest_bridge || end - first == count)
          gaps[joint] = {gaps[joint].share + end - first,
                         gaps[joint].central + sums[end] - sums[first]};
        first = end + 1;
      }
    }
  }
  for (Gaps& own : gaps) own = {own.share / all.share, own.central / all.central};
  return gaps;
}

// A limb that is out of sight as a clip begins and ends is at rest, and so is well guessed. In the
// middle of an action it is not.
float guesswork(const Gaps& gaps) {
  constexpr double harmless = 0.45;
  constexpr double ruinous = 0.95;
  return static_cast<float>(std::clamp((gaps.central - harmless) / (ruinous - harmless), 0.0, 1.0));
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
      for (int frame = 0; frame < few.frames; ++frame) {
        const auto from =
            static_cast<int>((2 * frame + 1) * std::int64_t{view.frames} / (2L * few.frames));
        few.set_pose(0, frame, view, 0, from);
        few.frame_numbers.push_back(view.frame_number(from));
        if (!view.times.empty()) few.times.push_back(view.times[from]);
      }
      mend_wild_joints(few);
    }
  }
  return sample;
}

double usual_frame_seconds(const std::vector<Clip>& sample) {
  return quantile(each_of(sample,
                          [](const Clip& clip) {
                            const double numbers = static_cast<double>(clip.frame_numbers.back()) -
                                                   static_cast<double>(clip.frame_numbers.front());
                            return clip.times.empty() || numbers <= 0 ? 0
                                                                      : duration_of(clip) / numbers;
                          }),
                  0.5);
}

std::vector<int> dependable_joints(const std::vector<Clip>& sample, const Layout& layout) {
  constexpr double most_clips_lacking = 0.1;
  constexpr std::size_t most_joints = 200;
  std::vector<double> lacking(layout.joints.size());
  for (const Clip& clip : sample) {
    const auto gaps = gaps_in(clip);
    for (std::size_t joint = 0; joint < gaps.size(); ++joint)
      lacking[joint] += gaps[joint].share > lacking_share ? 1 : 0;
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
    : frame_seconds_(usual_frame_seconds(sample)),
      proportions_(sample, layout),
      poses_(sample, dependable_joints(sample, layout)) {}

Restorer::Restorer(const Record& record, const Layout& layout)
    : frame_seconds_(record.number("frame_seconds", 0, 1e15)),
      proportions_(record.group("proportions"), layout),
      poses_(record.group("poses"), layout) {}

Record Restorer::record() const {
  Record record;
  record.put_number("frame_seconds", frame_seconds_);
  record.put_group("proportions", proportions_.record());
  record.put_group("poses", poses_.record());
  return record;
}

Repairs Restorer::restore(Clip& clip) const {
  Repairs repairs{.stretched = unstretch(clip),
                  .other_clock = clip.frames > 1 && clip.times.empty() == (frame_seconds_ > 0)};
  for (int frame = static_cast<int>(clip.times.size()); repairs.other_clock && frame < clip.frames;
       ++frame)
    clip.times.push_back(static_cast<double>(clip.frame_number(frame)) * frame_seconds_);
  const auto gaps = gaps_in(clip);
  for (const int joint : poses_.joints()) {
    if (!(gaps[joint].share > lacking_share)) continue;
    repairs.lacking.push_back(joint);
    repairs.guessed.resize(gaps.size());
    repairs.guessed[joint] = guesswork(gaps[joint]);
  }
  if (!repairs.lacking.empty()) complete(clip);
  return repairs;
}

// One picture holds everyone, so all must ask for it.
bool Restorer::unstretch(Clip& clip) const {
  double log_factors = 0;
  for (int person = 0; person < clip.people; ++person) {
    const double factor = clip.people == 1
                              ? proportions_.upright_factor(clip)
                              : proportions_.upright_factor(person_alone(clip, person));
    if (factor == 1) return false;
    log_factors += std::log(factor);
  }
  const auto upright = static_cast<float>(std::exp(log_factors / clip.people));
  for (std::size_t y = 1; y < clip.coordinates.size(); y += clip.layout->axes)
    clip.coordinates[y] *= upright;
  return true;
}

void Restorer::complete(Clip& clip) const {
  for (int person = 0; person < clip.people; ++person) {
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
}

}  // namespace skelkern
