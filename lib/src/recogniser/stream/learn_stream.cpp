#include <deque>
#include <numeric>
#include <tuple>

#include "base/memory.hpp"
#include "base/random.hpp"
#include "recogniser/model_state.hpp"
#include "recogniser/stream/fitting.hpp"
#include "recogniser/stream/splice.hpp"
#include "recogniser/stream/timeline.hpp"
#include "skeleton/clip_bytes.hpp"
#include "skeleton/clip_span.hpp"
#include "skeleton/wild_joints.hpp"
#include "skelkern/conform.hpp"
#include "skelkern/stream.hpp"

namespace skelkern {
namespace {

bool listed_before(const ClipInfo& a, const ClipInfo& b) {
  return std::tie(a.subject, a.name, a.label) < std::tie(b.subject, b.name, b.label);
}

Model with_detector(const Model& model, const live::Lesson& lesson, const RunOptions& run) {
  if (lesson.passages.empty()) return model;
  ModelState state = model.state();
  state.streaming = live::fit_detector(lesson, run).record();
  return Model(std::make_shared<const ModelState>(std::move(state)));
}

// As many as the detector has landmarks for, and half of the memory has room for.
std::size_t clips_of_each_class(const Model& model, const ClipSource& source,
                                const RunOptions& run) {
  constexpr std::size_t copies = 6;  // as chosen, spliced and mirrored, and their ticks
  const std::size_t classes = model.classes().size();
  std::size_t bytes = 0;
  for (const ClipInfo& info : source.infos()) bytes += clip_bytes(info, *model.layout());
  const std::size_t one_of_each =
      copies * classes * (bytes / std::max<std::size_t>(source.size(), 1) + 1);
  return std::clamp<std::size_t>(working_memory(run) / 2 / one_of_each, 1,
                                 std::clamp<std::size_t>(600 / classes, 4, 30));
}

// The same ones, whatever their order in the source.
std::vector<Clip> clips_to_splice(const Model& model, const ClipSource& source,
                                  const RunOptions& run) {
  const auto infos = source.infos();
  std::vector<std::size_t> order(infos.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return listed_before(infos[a], infos[b]); });
  Random(1).shuffle(order);
  std::vector<std::size_t> room(model.classes().size(), clips_of_each_class(model, source, run));
  std::vector<Clip> clips;
  for (const std::size_t index : order) {
    const int label = live::class_number(model.classes(), infos[index].label);
    if (label < 0 || room[label] == 0) continue;
    --room[label];
    const Clip clip = source.clip(index);
    check_clip(clip);
    clips.push_back(conformed(clip, model.layout()));
    mend_wild_joints(clips.back());
    auto& numbers = clips.back().frame_numbers;
    if (!std::is_sorted(numbers.begin(), numbers.end())) numbers.clear();
  }
  return clips;
}

}  // namespace

Model learn_stream(const Model& model, const ClipSource& clips, const RunOptions& run) {
  const auto chosen = clips_to_splice(model, clips, run);
  std::vector<const Clip*> each(chosen.size());
  std::transform(chosen.begin(), chosen.end(), each.begin(),
                 [](const Clip& clip) { return &clip; });
  const live::Pace pace = live::pace_of_frames(each);
  const auto spliced = live::splice(chosen, pace);
  std::vector<const Recording*> recordings(spliced.size());
  std::transform(spliced.begin(), spliced.end(), recordings.begin(),
                 [](const Recording& recording) { return &recording; });
  auto lesson = live::make_lesson(model, recordings, {.frame = pace.frame}, run);
  lesson.detector.pace.heeds_times = pace.heeds_times;
  return with_detector(model, lesson, run);
}

Model learn_stream(const Model& model, std::span<const Recording> recordings,
                   const RunOptions& run) {
  std::deque<Recording> converted;
  std::vector<const Recording*> labelled;  // one with no spans may be full of actions
  for (const Recording& recording : recordings) {
    if (recording.spans.empty()) continue;
    check_clip(recording.clip);
    const bool fits = *recording.clip.layout == *model.layout() && !has_wild_joints(recording.clip);
    if (!fits) {
      converted.push_back({conformed(recording.clip, model.layout()), recording.spans});
      mend_wild_joints(converted.back().clip);
    }
    labelled.push_back(fits ? &recording : &converted.back());
  }
  std::stable_sort(labelled.begin(), labelled.end(), [](const Recording* a, const Recording* b) {
    return listed_before(a->clip, b->clip);
  });

  std::vector<const Clip*> whole;
  std::vector<Clip> actions;
  double frames = 0;
  double in_actions = 0;
  for (const Recording* recording : labelled) {
    whole.push_back(&recording->clip);
    frames += recording->clip.frames;
    const live::Timeline timeline(recording->clip, {});
    for (const auto& span : recording->spans) {
      Clip action = timeline.cut(span);
      if (action.frames == 0 || live::class_number(model.classes(), span.label) < 0) continue;
      in_actions += action.frames;
      actions.push_back(std::move(action));
    }
  }
  constexpr double least_background = 0.1;
  if (actions.empty() || in_actions > (1 - least_background) * frames)
    return learn_stream(model, ClipSpan(actions), run);
  actions = {};
  return with_detector(model, live::make_lesson(model, labelled, live::pace_of_frames(whole), run),
                       run);
}

}  // namespace skelkern
