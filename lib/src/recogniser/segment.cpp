#include "skelkern/segment.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "recogniser/sequence_model.hpp"
#include "sequence/frames/timeline.hpp"
#include "sequence/segmenting.hpp"
#include "skeleton/stretches.hpp"
#include "skelkern/conform.hpp"
#include "skelkern/stream.hpp"

namespace skelkern {
namespace {

class Segmenter {
 public:
  Segmenter(const Model& model, Spotting spotting)
      : model_(model), spotting_(spotting), detectors_(detectors_of(model)) {}

  Segmentation operator()(Recording recording, const RunOptions& run) const {
    Clip& clip = recording.clip;
    check_clip(clip);
    if (clip.layout != model_.layout()) clip = conformed(clip, model_.layout());
    if (!detectors_)
      return sequence::segment(*run_spotter_of(model_, spotting_), model_.classes(),
                               std::move(recording));
    if (std::ranges::all_of(detectors_->each, [&](const auto& one) {
          return one.features.shape.people > clip.people;
        }))
      run.warn(
          "every class of the model takes two people, so none is found where there is only one; "
          "training with `sequence.people = 1` looks at each alone");
    return sequence::segment(*detectors_, std::move(recording), spotting_);
  }

  double usual_seconds(const std::string& label) const {
    for (const auto& detector :
         detectors_ ? std::span(detectors_->each) : std::span<const sequence::Detector>()) {
      const auto found =
          std::ranges::find(detector.classes, sequence::class_number(model_.classes(), label));
      if (found != detector.classes.end())
        return detector.features.pace.usual[found - detector.classes.begin()];
    }
    return HUGE_VAL;
  }

 private:
  const Model& model_;
  Spotting spotting_;
  std::optional<sequence::Detectors> detectors_;
};

// One performance may swing a few times, as a wave does. A set has many swings, or lasts too long.
std::vector<Repetition> repetitions_in(const Event& bout, const Clip& clip,
                                       const sequence::Timeline& timeline, double usual_seconds) {
  constexpr std::size_t many = 5;
  const auto [first, count] = timeline.frames_of({bout.label, bout.start, bout.end});
  auto swings = count_repetitions(clip.slice(first, count));
  const bool is_long = timeline.at(bout.end) - timeline.at(bout.start) > 1.6 * usual_seconds;
  if (swings.size() < (is_long ? 2 : many)) swings = {{bout.start, bout.end}};
  for (Repetition& swing : swings) swing.label = bout.label;
  return swings;
}

}  // namespace

Segmentation segment(const Model& model, const Clip& recording, Spotting spotting) {
  return Segmenter(model, spotting)({recording}, {});
}

std::vector<Segmentation> segment(const Model& model, const RecordingSource& recordings,
                                  Spotting spotting, const RunOptions& run) {
  const Segmenter segmenter(model, spotting);
  std::vector<Segmentation> found(recordings.size());
  parallel_for(found.size(), run, "finding actions", [&](std::size_t i) {
    found[i] = segmenter(recordings.recording(i), run);
    found[i].source = i;
  });
  return found;
}

std::vector<std::vector<Repetition>> count_repetitions(const RecordingSource& recordings,
                                                       const RunOptions& run) {
  std::vector<std::vector<Repetition>> found(recordings.size());
  parallel_for(found.size(), run, "counting",
               [&](std::size_t i) { found[i] = count_repetitions(recordings.takes().clip(i)); });
  return found;
}

std::vector<std::vector<Repetition>> count_repetitions(const Model& model,
                                                       const RecordingSource& recordings,
                                                       const RunOptions& run) {
  const Segmenter segmenter(model, Spotting::offline);
  std::vector<std::vector<Repetition>> found(recordings.size());
  parallel_for(found.size(), run, "counting", [&](std::size_t i) {
    const Clip clip = recordings.takes().clip(i);
    const auto bouts = segmenter({clip}, run).events;
    if (bouts.empty()) return;
    const sequence::Timeline timeline(clip, {});
    for (const Event& bout : bouts)
      std::ranges::move(repetitions_in(bout, clip, timeline, segmenter.usual_seconds(bout.label)),
                        std::back_inserter(found[i]));
  });
  return found;
}

StreamEvaluation evaluate_stream(const Model& model, const RecordingSource& recordings,
                                 double overlap, const RunOptions& run) {
  return score_events(segment(model, recordings, Spotting::live, run), overlap);
}

StreamEvaluation evaluate_stream(const Model& model, std::span<const Recording> recordings,
                                 double overlap, const RunOptions& run) {
  return evaluate_stream(model, *source_of(recordings), overlap, run);
}

}  // namespace skelkern
