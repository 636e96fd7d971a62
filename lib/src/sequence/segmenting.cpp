#include "sequence/segmenting.hpp"
#include "base/places.hpp"
#include "sequence/frames/timeline.hpp"
#include "sequence/scene.hpp"

namespace skelkern::sequence {
namespace {

void run_through(Spotter& spotter, Segmentation& found) {
  Clip& clip = found.recording.clip;
  found.scores.resize(clip.frames * found.classes.size());
  for (int frame = 0; frame < clip.frames; ++frame) spotter.push(clip, frame, found.events);
  spotter.finish(found.events);
  for (auto* values : {&clip.coordinates, &clip.confidences, &clip.scores})
    *values = std::vector<float>();
}

}  // namespace

std::vector<Mode> modes_for(Spotting spotting) {
  return spotting == Spotting::early ? std::vector{Mode::live, Mode::early} : std::vector{spotting};
}

Segmentation segment(const Detectors& detectors, Recording recording, Spotting spotting) {
  Segmentation found{.recording = std::move(recording)};
  std::vector<int> columns;  // the model's classes that some detector knows
  for (const Detector& detector : detectors.each)
    columns.insert(columns.end(), detector.classes.begin(), detector.classes.end());
  std::ranges::sort(columns);
  found.classes = each_of(columns, [&](int label) { return detectors.classes[label]; });

  std::vector<double> times;
  FrameClock clock(detectors.each.front().features.pace);
  for (int frame = 0; frame < found.recording.clip.frames; ++frame) {
    clock.advance(found.recording.clip, frame);
    times.push_back(clock.now());
  }
  // A frame has the scores of the nearest tick; of several people, the highest.
  const auto observe = [&](const Detector& detector, double time, std::span<const float> scores) {
    const double half = detector.features.pace.tick / 2 + 1e-7;
    for (auto at = std::ranges::upper_bound(times, time - half);
         at != times.end() && *at <= time + half; ++at) {
      for (std::size_t c = 0; c < scores.size(); ++c) {
        const auto column =
            std::ranges::lower_bound(columns, detector.classes[c]) - columns.begin();
        float& score = found.scores[(at - times.begin()) * columns.size() + column];
        score = std::max(score, scores[c]);
      }
    }
  };
  Scene scene(detectors, modes_for(spotting), observe);
  run_through(scene, found);
  if (spotting == Spotting::offline) std::ranges::stable_sort(found.events, {}, &Event::start);
  return found;
}

Segmentation segment(Spotter& spotter, std::vector<std::string> classes, Recording recording) {
  Segmentation found{.recording = std::move(recording), .classes = std::move(classes)};
  run_through(spotter, found);
  const Clip& clip = found.recording.clip;
  for (const Event& event : found.events) {
    for (int frame = clip.frames_before(event.start); frame < clip.frames_before(event.end + 1);
         ++frame)
      found.scores[frame * found.classes.size() + class_number(found.classes, event.label)] =
          static_cast<float>(event.score);
  }
  return found;
}

}  // namespace skelkern::sequence
