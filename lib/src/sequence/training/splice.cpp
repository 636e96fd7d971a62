#include "sequence/training/splice.hpp"

#include <map>

#include "base/random.hpp"
#include "sequence/frames/timeline.hpp"
#include "skeleton/geometry.hpp"
#include "skeleton/preparation/people.hpp"

namespace skelkern::sequence {
namespace {

using Pose = std::vector<Point>;

// Grows one recording of one person.
class Splicer {
 public:
  Splicer(const Clip& first, const Pace& pace, Random& random) : pace_(pace), random_(random) {
    recording_.clip = Clip(first.layout, 1, 0);
    recording_.clip.subject = first.subject;
  }

  void add(const Clip& whole) {
    const auto views = points_of_view(whole);
    if (views.empty()) return;
    const Clip& clip = views.front();
    const auto track = centres(clip);
    if (!track.front().seen()) return;
    const Timeline timeline(clip, pace_);
    length_ = std::clamp(timeline[clip.frames - 1], 0.2, 10.0);
    size_ = body_size(clip);
    const Point shift = centre_ - track.front();
    rest_until(pose_of(clip, 0, shift));
    const double start = time_;
    const std::int64_t first = recording_.clip.frames;
    for (int frame = 0; frame < clip.frames; ++frame) {
      time_ = start + timeline[frame];
      append(last_ = pose_of(clip, frame, shift));
    }
    centre_ = track.back() + shift;
    recording_.spans.push_back({whole.label, first, recording_.clip.frames - 1});
  }

  Recording finish() {
    if (!last_.empty()) rest_until(last_);
    Clip& clip = recording_.clip;
    clip.scores.assign(clip.frames * clip.layout->scores.size(), 0);
    return std::move(recording_);
  }

 private:
  static Pose pose_of(const Clip& clip, int frame, Point shift) {
    Pose pose(clip.layout->joints.size());
    for (int joint = 0; joint < clip.layout->size(); ++joint)
      pose[joint] = point_at(clip, frame, joint) + shift;
    return pose;
  }

  void rest_until(const Pose& next) {
    constexpr double share_without_rest = 0.2;
    constexpr double most_jitter = 0.015;  // body sizes
    const double step = std::max(pace_.frame, 1.0 / 30);
    const double seconds =
        random_.uniform() < share_without_rest ? 0 : random_.uniform(0.3, 1.8) * length_;
    const double jitter = random_.uniform(0, most_jitter) * size_;
    const double sets_off = random_.uniform(0, 0.5);
    const double arrives = random_.uniform(sets_off + 0.2, 1);
    Pose pose = next;
    for (int frame = 0; frame * step < seconds; ++frame) {
      const double share =
          std::clamp((frame * step / seconds - sets_off) / (arrives - sets_off), 0.0, 1.0);
      for (std::size_t joint = 0; joint < pose.size(); ++joint) {
        const Point from = last_.empty() || !last_[joint].seen() ? next[joint] : last_[joint];
        const Point noise{random_.uniform(-1, 1), random_.uniform(-1, 1), random_.uniform(-1, 1)};
        pose[joint] = from + (next[joint] - from) * share + noise * jitter;
      }
      append(pose);
    }
  }

  void append(const Pose& pose) {
    Clip& clip = recording_.clip;
    clip.coordinates.resize(clip.coordinates.size() + pose.size() * clip.layout->axes);
    const int frame = clip.frames++;
    for (int joint = 0; joint < clip.layout->size(); ++joint)
      put_point(clip.point(0, frame, joint), pose[joint]);
    clip.times.push_back(time_);
    time_ += std::max(pace_.frame, 1.0 / 30);
  }

  const Pace& pace_;
  Random& random_;
  Recording recording_;
  Pose last_;
  Point centre_;
  double time_ = 0;
  double length_ = 1;  // of the latest clip, in seconds
  double size_ = 1;
};

}  // namespace

std::vector<Recording> splice(std::span<const Clip> clips, const Pace& pace) {
  constexpr std::size_t clips_in_one = 24;
  std::map<std::string, std::vector<const Clip*>> by_subject;
  for (const Clip& clip : clips) by_subject[clip.subject].push_back(&clip);
  Random random(1);
  std::vector<Recording> recordings;
  for (auto& [subject, own] : by_subject) {
    random.shuffle(own);
    for (std::size_t first = 0; first < own.size(); first += clips_in_one) {
      Splicer splicer(*own[first], pace, random);
      for (std::size_t i = first; i < std::min(first + clips_in_one, own.size()); ++i)
        splicer.add(*own[i]);
      Recording recording = splicer.finish();
      if (!recording.spans.empty()) recordings.push_back(std::move(recording));
    }
  }
  return recordings;
}

}  // namespace skelkern::sequence
