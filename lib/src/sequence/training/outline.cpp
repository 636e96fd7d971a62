#include <map>
#include <tuple>

#include "base/parallel.hpp"
#include "base/places.hpp"
#include "base/quantile.hpp"
#include "base/random.hpp"
#include "learn/selection/folds.hpp"
#include "sequence/frames/cast.hpp"
#include "sequence/training/outline.hpp"
#include "skeleton/geometry.hpp"
#include "skelkern/conform.hpp"

namespace skelkern::sequence {
namespace {

std::vector<std::size_t> takes_to_outline(const RecordingSource& source,
                                          std::span<const std::string> classes) {
  const auto infos = source.takes().infos();
  const auto listing = [&](std::size_t at) {
    return std::tie(infos[at].subject, infos[at].name, infos[at].label);
  };
  auto order = first_places(source.size());
  std::ranges::stable_sort(order, {}, listing);
  Random(1).shuffle(order);
  std::vector<std::size_t> room(classes.size(),
                                std::clamp<std::size_t>(800 / classes.size(), 5, 40));
  std::vector<std::size_t> chosen;
  for (const std::size_t index : order) {
    if (source.spans(index).empty()) {
      const int label = class_number(classes, infos[index].label);
      if (label < 0 || room[label] == 0) continue;
      --room[label];
    }
    chosen.push_back(index);
  }
  std::ranges::stable_sort(chosen, {}, listing);
  return chosen;
}

// Of those who ever move, the other who comes nearest, if that is within a few body sizes.
std::vector<int> pair_around(const Clip& clip, std::span<const double> liveliest, int actor) {
  const auto here = centres(clip, actor);
  double least = 3 * body_size(alone(clip, actor));
  std::vector<int> pair;
  for (int other = 0; other < clip.people; ++other) {
    if (other == actor || stands_by(liveliest, other)) continue;
    const auto there = centres(clip, other);
    for (int frame = 0; frame < clip.frames; ++frame) {
      if (!((there[frame] - here[frame]).length() < least)) continue;
      least = (there[frame] - here[frame]).length();
      pair = {actor, other};
    }
  }
  return pair;
}

// Gives each span an action, with its people but no times yet.
void find_parts(const Recording& recording, Outline& outline) {
  const Clip& clip = recording.clip;
  outline.actions.assign(recording.spans.size(), {.movers = {0}});
  outline.people = {0};
  if (clip.people == 1) return;
  const Timeline timeline(clip, {});
  const auto part_of = [&](const LabelledSpan& span) {
    const auto [first, count] = timeline.frames_of(span);
    return clip.slice(first, count);
  };
  std::vector<std::vector<double>> by_span;
  std::vector<double> most(clip.people);
  for (const auto& span : recording.spans) {
    by_span.push_back(liveliness(part_of(span), timeline.at(span.end) - timeline.at(span.start)));
    for (int p = 0; p < clip.people; ++p) most[p] = std::max(most[p], by_span.back()[p]);
  }
  outline.people.resize(clip.people);
  std::iota(outline.people.begin(), outline.people.end(), 0);
  std::ranges::stable_sort(outline.people, std::greater(), [&](int p) { return most[p]; });
  for (std::size_t s = 0; s < by_span.size(); ++s) {
    auto& lively = by_span[s];
    for (int p = 0; p < clip.people; ++p) lively[p] = stands_by(most, p) ? -1 : lively[p];
    const auto actor = std::ranges::max_element(lively);
    Action& action = outline.actions[s];
    action.movers = outline.people;
    std::erase_if(action.movers, [&](int p) { return lively[p] < *actor / 4; });
    action.pair =
        pair_around(part_of(recording.spans[s]), most, static_cast<int>(actor - lively.begin()));
  }
}

// The rate of the frames, or the usual one if they have no times.
Pace clock_of(const std::vector<Recording>& recordings) {
  std::vector<double> steps;
  for (const auto& [clip, spans] : recordings) {
    const double step = frame_seconds(clip);
    if (step >= 1e-6 && step <= 10) steps.push_back(step);
  }
  return {.frame = steps.empty() ? Pace().frame : quantile(steps, 0.5),
          .heeds_times = !steps.empty()};
}

void add_times(const Recording& recording, const Pace& clock, std::span<const std::string> classes,
               Outline& outline) {
  const Timeline timeline(recording.clip, clock);
  outline.seconds = timeline[recording.clip.frames - 1] + clock.frame;
  std::vector<Action> actions;
  for (std::size_t s = 0; s < recording.spans.size(); ++s) {
    const LabelledSpan& span = recording.spans[s];
    Action& action = outline.actions[s];
    action.label = class_number(classes, span.label);
    action.start = timeline.at(span.start) - clock.frame / 2;
    action.end = timeline.at(span.end) + clock.frame / 2;
    if (span.label == reviewed_label) {
      outline.reviewed.emplace_back(action.start, action.end);
    } else if (timeline.frames_of(span).second > 0) {
      actions.push_back(std::move(action));
    }
  }
  std::ranges::stable_sort(actions, {}, &Action::start);
  outline.is_clip =
      actions.size() == 1 && actions[0].end - actions[0].start > 0.9 * outline.seconds;
  outline.actions = std::move(actions);
}

// Whole subjects are held out. Failing that, clips take turns within their class, and recordings go
// in blocks, since neighbours in a list are often of one sitting.
void assign_folds(std::vector<Outline>& outlines) {
  const Numbering subjects = numbered(each_of(outlines, &Outline::subject));
  const auto count = static_cast<int>(std::ranges::count(outlines, false, &Outline::is_clip));
  std::map<int, int> met;
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    Outline& own = outlines[i];
    const int turn = met[own.is_clip ? own.actions[0].label : -2]++;
    own.fold = subjects.names.size() > 1 ? subjects.numbers[i] % fold_count
               : own.is_clip             ? turn % fold_count
               : count > 1               ? turn * std::min(count, fold_count) / count
                                         : -1;
  }
}

}  // namespace

Recording training_recording(const RecordingSource& source, std::size_t index) {
  Recording recording{source.takes().clip(index),
                      {source.spans(index).begin(), source.spans(index).end()}};
  Clip& clip = recording.clip;
  check_clip(clip);
  if (!recording.spans.empty()) return recording;
  if (!std::ranges::is_sorted(clip.frame_numbers)) clip.frame_numbers.clear();
  recording.spans.push_back({clip.label, clip.frame_number(0), clip.frame_number(clip.frames - 1)});
  return recording;
}

Outlines outline(const RecordingSource& source, std::span<const std::string> classes,
                 const RunOptions& run) {
  const auto chosen = takes_to_outline(source, classes);
  std::vector<Recording> recordings(chosen.size());
  std::vector<Outline> outlines(chosen.size());
  parallel_for(chosen.size(), run, "outlining recordings", [&](std::size_t i) {
    Clip& clip = (recordings[i] = training_recording(source, chosen[i])).clip;
    outlines[i] = {chosen[i], clip.subject};
    find_parts(recordings[i], outlines[i]);
    for (auto* values : {&clip.coordinates, &clip.confidences, &clip.scores})
      *values = std::vector<float>();
  });
  const Pace clock = clock_of(recordings);
  for (std::size_t i = 0; i < outlines.size(); ++i)
    add_times(recordings[i], clock, classes, outlines[i]);
  assign_folds(outlines);
  return {clock, std::move(outlines)};
}

}  // namespace skelkern::sequence
