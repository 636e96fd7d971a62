#include "recogniser/stream/lesson.hpp"

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "recogniser/model_state.hpp"
#include "recogniser/stream/context.hpp"
#include "recogniser/stream/timeline.hpp"

namespace skelkern::live {
namespace {

double quantile(std::vector<double> values, double share, double otherwise) {
  if (values.empty()) return otherwise;
  std::sort(values.begin(), values.end());
  return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

void measure_actions(const Model& model, std::span<const Recording* const> recordings,
                     Detector& detector) {
  const std::size_t classes = model.classes().size();
  std::vector<double> all;
  std::vector<std::vector<double>> durations(classes);
  std::vector<std::vector<double>> motions(classes);
  for (const Recording* recording : recordings) {
    const Timeline timeline(recording->clip, detector.pace);
    for (const auto& span : recording->spans) {
      const int label = class_number(model.classes(), span.label);
      const Clip clip = timeline.cut(span);
      if (label < 0 || clip.frames == 0) continue;
      all.push_back(std::clamp(timeline.at(span.end) - timeline.at(span.start), 0.1, 60.0));
      durations[label].push_back(all.back());
      motions[label].push_back(liveliness(clip, all.back()));
    }
  }
  detector.pace.action = quantile(all, 0.5, detector.pace.action);
  detector.rules.longest = std::max(detector.rules.longest, 2 * quantile(all, 1, 0));
  for (std::size_t c = 0; c < classes; ++c) {
    detector.rules.durations.push_back(quantile(durations[c], 0.5, detector.pace.action));
    detector.least_liveliness.push_back(0.5 * quantile(motions[c], 0.2, 0));
  }
}

bool ignores_sides(const Model& model) {
  const auto& choices = model.choices();
  return !model.state().extractor.columns().mirror.empty() &&
         std::find(choices.begin(), choices.end(), Choice{"mirror", "false"}) == choices.end();
}

Clip mirror_image(const Clip& clip) {
  Clip image = clip;
  for (int person = 0; person < clip.people; ++person) {
    for (int frame = 0; frame < clip.frames; ++frame) {
      for (int joint = 0; joint < clip.layout->size(); ++joint) {
        const Point twin = point_at(clip, frame, clip.layout->mirror[joint], person);
        put_point(image.point(person, frame, joint), {-twin.x, twin.y, twin.z});
      }
    }
  }
  return image;
}

std::vector<std::vector<Tick>> follow(const Clip& clip, const Timeline& timeline,
                                      const Pace& pace) {
  std::vector<std::vector<Tick>> passages(1);
  Follower follower(clip.layout, pace);
  for (int frame = 0; frame < clip.frames; ++frame) {
    if (follower.lost(timeline[frame])) {
      follower = Follower(clip.layout, pace);
      passages.emplace_back();
    }
    follower.add(clip, frame, timeline[frame], passages.back());
  }
  if (passages.back().empty()) passages.pop_back();
  return passages;
}

void label_ticks(Passage& passage, const std::vector<Interval>& actions, int background) {
  const auto& ticks = passage.ticks;
  passage.labels.assign(ticks.size(), background);
  for (const Interval& action : actions) {
    if (action.end < ticks.front().time || action.start > ticks.back().time) continue;
    passage.actions.push_back(action);
    auto tick = std::partition_point(ticks.begin(), ticks.end(),
                                     [&](const Tick& one) { return one.time < action.start; });
    for (; tick != ticks.end() && tick->time <= action.end; ++tick)
      passage.labels[tick - ticks.begin()] = action.label;
  }
}

// With a fold of -1, the recording is divided among all the folds by time.
std::vector<Passage> passages_of(const Recording& recording, const Model& model, const Pace& pace,
                                 bool mirror, int fold) {
  const Timeline timeline(recording.clip, pace);
  std::vector<Interval> actions;
  for (const auto& span : recording.spans) {
    const int label = class_number(model.classes(), span.label);
    if (label >= 0) actions.push_back({label, timeline.at(span.start), timeline.at(span.end)});
  }
  auto own = follow(recording.clip, timeline, pace);
  auto mirrored = mirror ? follow(mirror_image(recording.clip), timeline, pace) : decltype(own)();
  mirrored.resize(own.size());
  const double length = timeline[recording.clip.frames - 1] + pace.tick();
  std::vector<Passage> passages;
  for (std::size_t i = 0; i < own.size(); ++i) {
    Passage passage{std::move(own[i]), std::move(mirrored[i])};
    label_ticks(passage, actions, static_cast<int>(model.classes().size()));
    for (const Tick& tick : passage.ticks)
      passage.fold.push_back(fold >= 0 ? fold : static_cast<int>(folds * tick.time / length));
    passages.push_back(std::move(passage));
  }
  return passages;
}

// Whole subjects are held out; failing that, whole recordings.
std::vector<int> folds_of(std::span<const Recording* const> recordings) {
  if (recordings.size() == 1) return {-1};
  std::vector<std::string> subjects;
  for (const Recording* recording : recordings) subjects.push_back(recording->clip.subject);
  subjects = distinct(std::move(subjects));
  std::vector<int> fold;
  for (const Recording* recording : recordings) {
    const int group = subjects.size() > 1 ? class_number(subjects, recording->clip.subject)
                                          : static_cast<int>(fold.size());
    fold.push_back(group % folds);
  }
  return fold;
}

}  // namespace

Pace pace_of_frames(std::span<const Clip* const> clips) {
  std::vector<double> steps;
  for (const Clip* clip : clips) {
    if (clip->times.size() < 2) continue;
    const double step = (clip->times.back() - clip->times.front()) /
                        (static_cast<double>(clip->frame_number(clip->frames - 1)) -
                         static_cast<double>(clip->frame_number(0)));
    if (step >= 1e-6 && step <= 10) steps.push_back(step);
  }
  return {.frame = quantile(steps, 0.5, Pace().frame), .heeds_times = !steps.empty()};
}

Lesson make_lesson(const Model& model, std::span<const Recording* const> recordings, Pace pace,
                   const RunOptions& run) {
  Lesson lesson{model.classes().size(), context_size(*model.layout()), {.pace = pace}};
  measure_actions(model, recordings, lesson.detector);
  const bool mirror = ignores_sides(model);
  const auto fold = folds_of(recordings);
  std::vector<std::vector<Passage>> passages(recordings.size());
  parallel_for(recordings.size(), run, "following recordings", [&](std::size_t i) {
    passages[i] = passages_of(*recordings[i], model, lesson.detector.pace, mirror, fold[i]);
  });
  for (auto& some : passages)
    std::move(some.begin(), some.end(), std::back_inserter(lesson.passages));
  return lesson;
}

}  // namespace skelkern::live
