#include "sequence/training/lesson.hpp"

#include <map>
#include <tuple>
#include <utility>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "base/random.hpp"
#include "learn/selection/folds.hpp"
#include "sequence/frames/cast.hpp"
#include "sequence/frames/follower.hpp"
#include "sequence/training/splice.hpp"
#include "skeleton/clip_arrays.hpp"
#include "skeleton/stretches.hpp"
#include "skeleton/wild_joints.hpp"
#include "skelkern/conform.hpp"

namespace skelkern::sequence {
namespace {

double quantile(std::vector<double> values, double share, double otherwise) {
  if (values.empty()) return otherwise;
  std::sort(values.begin(), values.end());
  return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

bool listed_before(const ClipInfo& a, const ClipInfo& b) {
  return std::tie(a.subject, a.name, a.label) < std::tie(b.subject, b.name, b.label);
}

Clip fit_for(const Judge& judge, Clip clip) {
  check_clip(clip);
  if (clip.layout != judge.layout) clip = conformed(clip, judge.layout);
  mend_wild_joints(clip);
  return clip;
}

// A recording without its coordinates.
struct Outline : Recording {
  std::size_t index = 0;
};

// Of those that have spans: one with none may be full of actions.
std::vector<Outline> outlines_of(const RecordingSource& source, const RunOptions& run) {
  std::vector<Outline> outlines(source.size());
  parallel_for(source.size(), run, {}, [&](std::size_t i) {
    if (source.spans(i).empty() && source.takes().infos()[i].label.empty()) return;
    Clip& clip = (outlines[i] = {source.recording(i), i}).clip;
    if (!outlines[i].spans.empty()) check_clip(clip);
    for (auto* values : {&clip.coordinates, &clip.confidences, &clip.scores})
      *values = std::vector<float>();
  });
  std::erase_if(outlines, [](const Outline& outline) { return outline.spans.empty(); });
  return outlines;
}

// The rate of the frames, or the usual one if they have no times.
template <class Items, class ClipOf>
Pace pace_of_frames(const Items& items, const ClipOf& clip_of) {
  std::vector<double> steps;
  for (const auto& item : items) {
    const Clip& clip = std::invoke(clip_of, item);
    if (clip.times.size() < 2) continue;
    const double step = (clip.times.back() - clip.times.front()) /
                        (static_cast<double>(clip.frame_number(clip.frames - 1)) -
                         static_cast<double>(clip.frame_number(0)));
    if (step >= 1e-6 && step <= 10) steps.push_back(step);
  }
  return {.frame = quantile(steps, 0.5, Pace().frame), .heeds_times = !steps.empty()};
}

Pace with_lengths(Pace pace, const std::vector<Outline>& outlines, const Judge& judge) {
  std::vector<double> all;
  std::vector<std::vector<double>> by_class(judge.classes.size());
  for (const Outline& outline : outlines) {
    const Timeline timeline(outline.clip, pace);
    for (const auto& span : outline.spans) {
      const int label = class_number(judge.classes, span.label);
      if (label < 0 || timeline.frames_of(span).second == 0) continue;
      all.push_back(by_class[label].emplace_back(seconds_in(span, timeline)));
    }
  }
  pace.action = quantile(all, 0.5, pace.action);
  pace.longest = 2 * quantile(all, 1, 0);
  for (const auto& own : by_class) pace.usual.push_back(quantile(own, 0.5, pace.action));
  return pace;
}

// A pose and a velocity, and their mirror images.
double bytes_of_ticks(const std::vector<Outline>& outlines, const Pace& pace, const Judge& judge) {
  const std::size_t each =
      2 * (sizeof(Tick) + 6 * sizeof(float) * followed_joints(*judge.layout).size());
  double seconds = 0;
  for (const Outline& outline : outlines)
    seconds += outline.clip.people * Timeline(outline.clip, pace)[outline.clip.frames - 1];
  return seconds / pace.tick() * static_cast<double>(each);
}

// Whole subjects are held out; failing that, whole recordings.
std::vector<int> groups_of(const std::vector<Outline>& outlines) {
  if (outlines.size() == 1) return {-1};
  Numbering groups =
      numbered(each_of(outlines, [](const Outline& one) { return one.clip.subject; }));
  if (groups.names.size() == 1) std::iota(groups.numbers.begin(), groups.numbers.end(), 0);
  return groups.numbers;
}

Lesson follow_all(const RecordingSource& source, const std::vector<Outline>& outlines,
                  const Pace& pace, const Judge& judge, const RunOptions& run) {
  Lesson lesson{pace};
  const auto groups = groups_of(outlines);
  std::vector<Followed> all(outlines.size());
  parallel_for(all.size(), run, "following recordings", [&](std::size_t i) {
    const Recording recording{fit_for(judge, source.takes().clip(outlines[i].index)),
                              outlines[i].spans};
    all[i] = follow_recording(recording, groups[i], judge, lesson.pace);
  });
  std::vector<std::vector<double>> lively(judge.classes.size());
  for (Followed& followed : all) {
    std::ranges::move(followed.passages, std::back_inserter(lesson.passages));
    for (const auto& [label, value] : followed.liveliness) lively[label].push_back(value);
  }
  for (const auto& own : lively) lesson.slight.push_back(quantile(own, 0.2, 0));
  return lesson;
}

// As many as a detector can learn from, and half of the memory has room for.
std::size_t clips_of_each_class(std::span<const ClipInfo> infos, const Judge& judge,
                                const RunOptions& run) {
  constexpr std::size_t copies = 6;  // as chosen, spliced and mirrored, and their ticks
  const std::size_t classes = judge.classes.size();
  std::size_t bytes = 0;
  for (const ClipInfo& info : infos) bytes += clip_bytes({.frames = info.frames}, *judge.layout);
  const std::size_t one_of_each =
      copies * classes * (bytes / std::max<std::size_t>(infos.size(), 1) + 1);
  return std::clamp<std::size_t>(working_memory(run) / 2 / one_of_each, 1,
                                 std::clamp<std::size_t>(600 / classes, 4, 30));
}

// The same ones, whatever their order in the source: for each, its place in the splicing.
std::map<std::size_t, std::size_t> clips_to_splice(std::span<const ClipInfo> infos,
                                                   const Judge& judge, const RunOptions& run) {
  auto order = first_places(infos.size());
  std::ranges::stable_sort(
      order, listed_before, [&](std::size_t index) -> auto& { return infos[index]; });
  Random(1).shuffle(order);
  std::vector<std::size_t> room(judge.classes.size(), clips_of_each_class(infos, judge, run));
  std::map<std::size_t, std::size_t> chosen;
  for (const std::size_t index : order) {
    const int label = class_number(judge.classes, infos[index].label);
    if (label < 0 || room[label] == 0) continue;
    --room[label];
    chosen.emplace(index, chosen.size());
  }
  return chosen;
}

// `load` is asked for clips in rising order.
Lesson spliced_lesson(std::span<const ClipInfo> infos, const std::function<Clip(std::size_t)>& load,
                      const Judge& judge, const RunOptions& run) {
  const auto chosen = clips_to_splice(infos, judge, run);
  std::vector<Clip> clips(chosen.size());
  for (const auto& [index, place] : chosen) {
    Clip& clip = clips[place] = fit_for(judge, load(index));
    if (!std::ranges::is_sorted(clip.frame_numbers)) clip.frame_numbers.clear();
    if (clip.people == 1) continue;
    const auto lively = liveliness(clip, clip.frames * Pace().frame);
    clip = alone(clip, static_cast<int>(std::ranges::max_element(lively) - lively.begin()));
  }
  const Pace pace = pace_of_frames(clips, std::identity());
  const auto spliced = splice(clips, pace);
  const auto source = source_of(spliced);
  const auto outlines = outlines_of(*source, run);
  Lesson lesson = follow_all(*source, outlines,
                             with_lengths({.frame = pace.frame}, outlines, judge), judge, run);
  lesson.pace.heeds_times = pace.heeds_times;
  return lesson;
}

}  // namespace

Lesson make_lesson(const ClipSource& clips, const Judge& judge, const RunOptions& run) {
  return spliced_lesson(
      clips.infos(), [&](std::size_t index) { return clips.clip(index); }, judge, run);
}

Lesson make_lesson(const RecordingSource& recordings, const Judge& judge, const RunOptions& run) {
  const auto is_whole = [&](std::size_t index) { return recordings.spans(index).empty(); };
  if (std::ranges::all_of(first_places(recordings.size()), is_whole))
    return make_lesson(recordings.takes(), judge, run);
  auto outlines = outlines_of(recordings, run);
  std::ranges::stable_sort(outlines, listed_before, &Outline::clip);
  std::vector<ClipInfo> actions;
  std::vector<std::pair<std::size_t, int>> starts;  // the recording and the frame of each
  double frames = 0;
  double in_actions = 0;
  for (const Outline& outline : outlines) {
    frames += outline.clip.frames;
    const Timeline timeline(outline.clip, {});
    for (const auto& span : outline.spans) {
      const auto [first, count] = timeline.frames_of(span);
      if (count == 0 || class_number(judge.classes, span.label) < 0) continue;
      in_actions += count;
      actions.push_back({outline.clip.name, span.label, outline.clip.subject, "", 1, count});
      starts.emplace_back(outline.index, first);
    }
  }
  constexpr double least_background = 0.1;
  if (!actions.empty() && in_actions <= (1 - least_background) * frames) {
    const Pace pace = with_lengths(pace_of_frames(outlines, &Outline::clip), outlines, judge);
    if (bytes_of_ticks(outlines, pace, judge) <= static_cast<double>(memory_allowance(run)) / 2)
      return follow_all(recordings, outlines, pace, judge, run);
    run.warn("the whole recordings do not fit in ‹memory›, so their background is not learnt");
  }

  std::size_t held = SIZE_MAX;
  Clip whole;
  const auto cut = [&](std::size_t index) {
    const auto [recording, first] = starts[index];
    if (std::exchange(held, recording) != recording)
      whole = fit_for(judge, recordings.takes().clip(recording));
    Clip action = whole.slice(first, actions[index].frames);
    action.label = actions[index].label;
    return action;
  };
  return spliced_lesson(actions, cut, judge, run);
}

}  // namespace skelkern::sequence
