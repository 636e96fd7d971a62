#include <numeric>

#include "base/fail.hpp"
#include "synth/studio.hpp"

namespace skelkern::synth {
namespace {

Clip film_poses(const Studio& studio, const Subject& subject, std::span<const Pose> poses,
                Random& random) {
  Clip clip = studio.sensor.blank_clip(1, static_cast<int>(poses.size()));
  Tracker tracker(studio.sensor, subject, Spot::in_view(subject.heading, random), random);
  for (int frame = 0; frame < clip.frames; ++frame) tracker.observe(poses[frame], clip, 0, frame);
  clip.subject = std::to_string(subject.number);
  return clip;
}

// Shuffled, but whoever sits down stands up next.
std::vector<int> running_order(const Studio& studio, int classes, Random& random) {
  const auto is = [&](int index, std::string_view name) {
    return index < classes && studio.variants[index].action->name == name;
  };
  std::vector<int> shuffled(classes);
  std::iota(shuffled.begin(), shuffled.end(), 0);
  random.shuffle(shuffled);
  std::vector<int> order;
  for (const int index : shuffled) {
    if (is(index, "stand-up")) continue;
    order.push_back(index);
    if (is(index + 1, "stand-up")) order.push_back(index + 1);
  }
  return order;
}

// One to three seconds in which the body settles into `next`, staying where it is.
void rest_until(Pose next, std::vector<Pose>& poses, Random& random) {
  const Pose last = poses.empty() ? next : poses.back();
  next[travel] = last[travel];
  const int frames = frames_a_second + static_cast<int>(random.below(2 * frames_a_second));
  for (int frame = 0; frame < frames; ++frame) {
    poses.push_back(mix(last, next, ease(static_cast<float>(frame) / frames)));
  }
}

}  // namespace

Recording record(const SynthOptions& options, int subject_number, int take, int classes) {
  const Studio studio(options);
  const Subject subject(options.seed, subject_number);
  Random random =
      draws(options.seed, Purpose::recording,
            {static_cast<std::uint64_t>(subject_number), static_cast<std::uint64_t>(take)});
  Recording recording;
  std::vector<Pose> poses;
  for (const int index : running_order(studio, classes, random)) {
    const Variant& chosen = studio.variants[index];
    const Performance performance(subject, chosen, chosen.action->movement, random);
    const int frames = frames_of(
        options,
        studio.duration({.id = random.bits(), .variant = index, .subject = subject_number}));
    rest_until(performance.at(0), poses, random);
    const Vec3 offset = poses.back()[travel] - performance.at(0)[travel];
    const auto start = static_cast<std::int64_t>(poses.size());
    for (int frame = 0; frame < frames; ++frame) {
      poses.push_back(performance.at((frame + 0.5F) / frames));
      poses.back()[travel] += offset;
    }
    recording.spans.push_back({chosen.name, start, start + frames - 1});
  }
  rest_until(poses.empty() ? standing : poses.back(), poses, random);
  recording.clip = film_poses(studio, subject, poses, random);
  recording.clip.name = fmt::format("s{:02}_e{:02}", subject_number, take);
  recording.clip.recording = recording.clip.name;
  return recording;
}

}  // namespace skelkern::synth

namespace skelkern {

Recording synthesise_recording(const SynthOptions& options, int subject, int take) {
  return synth::record(options, subject, take, options.classes - options.paired_classes);
}

Clip synthesise_idle(const SynthOptions& options, int subject, int frames) {
  if (frames < 1) fail<UsageError>("frames is {}; expected 1 or more", frames);
  Random random =
      synth::draws(options.seed, synth::Purpose::idle, {static_cast<std::uint64_t>(subject)});
  Clip clip = synth::film_poses(synth::Studio(options), synth::Subject(options.seed, subject),
                                std::vector(frames, synth::standing), random);
  clip.name = fmt::format("s{:02}_idle", subject);
  return clip;
}

}  // namespace skelkern
