#include <numeric>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "learn/metrics/matching.hpp"
#include "sequence/frames/timeline.hpp"
#include "skelkern/events.hpp"

namespace skelkern {
namespace {

using sequence::class_number;

struct ShrecCounts {
  double found = 0;
  double wrong = 0;
};

// Its lengths leave out the last frame.
void add_shrec(std::span<const Interval> events, std::span<const Interval> truth,
               std::span<ShrecCounts> by_class) {
  std::vector<bool> used(events.size());
  for (const Interval& span : truth) {
    const auto hit = std::ranges::find_if(events, [&](const Interval& event) {
      const double length = span.end - span.start - 1;
      const double shared = std::min(event.end, span.end) - std::max(event.start, span.start) - 1;
      return event.label == span.label && shared >= length / 2 &&
             event.end - event.start - 1 <= 2 * length;
    });
    if (hit == events.end()) continue;
    ++by_class[span.label].found;
    used[hit - events.begin()] = true;
  }
  for (std::size_t i = 0; i < events.size(); ++i)
    by_class[events[i].label].wrong += used[i] ? 0 : 1;
}

// What is known of a recording: all of it, or its reviewed stretches and its spans.
class KnownFrames {
 public:
  explicit KnownFrames(const Recording& recording) {
    const auto& [clip, spans] = recording;
    auto known = spans;
    if (std::ranges::count(spans, reviewed_label, &LabelledSpan::label) == 0)
      known = {{"", clip.frame_number(0), clip.frame_number(clip.frames - 1)}};
    std::ranges::sort(known, {}, &LabelledSpan::start);
    for (const LabelledSpan& span : known) {
      if (stretches_.empty() || span.start > stretches_.back().second + 1)
        stretches_.emplace_back(span.start, span.end);
      stretches_.back().second = std::max(stretches_.back().second, span.end);
    }
  }

  /// Cut to the stretch that holds its middle, if any does.
  std::optional<Event> part_of(Event event) const {
    const auto middle = event.begins ? event.reported : std::midpoint(event.start, event.end);
    for (const auto& [start, end] : stretches_) {
      if (middle < start || middle > end) continue;
      event.start = std::max(event.start, start);
      event.end = std::min(event.end, end);
      return event;
    }
    return std::nullopt;
  }

  /// A longer gap between frames is a pause in the recording, in which nothing could be found.
  double seconds(const Clip& clip, const sequence::Timeline& timeline) const {
    constexpr double longest_gap = 15;
    double sum = 0;
    for (const auto& [start, end] : stretches_) {
      for (int frame = clip.frames_before(start) + 1; frame < clip.frames_before(end + 1);
           ++frame) {
        const double step = timeline[frame] - timeline[frame - 1];
        sum += step <= longest_gap ? step : 0;
      }
    }
    return sum;
  }

 private:
  std::vector<std::pair<std::int64_t, std::int64_t>> stretches_;
};

class EventScorer {
 public:
  EventScorer(std::vector<std::string> classes, double overlap)
      : classes_(std::move(classes)),
        overlap_(overlap),
        frames_(classes_.size()),
        shrec_(classes_.size()) {
    for (const auto& label : classes_) all_.classes.push_back({label});
    for (const double other : {0.1, 0.25, 0.5, 0.75}) all_.overlaps.push_back({other});
  }

  void add(const Segmentation& found) {
    const KnownFrames known(found.recording);
    const sequence::Timeline timeline(found.recording.clip, {});
    all_.minutes += known.seconds(found.recording.clip, timeline) / 60;
    std::vector<Interval> truth;
    for (const LabelledSpan& span : found.recording.spans) {
      if (class_number(classes_, span.label) < 0) continue;
      ++all_.classes[truth.emplace_back(interval(span.label, span.start, span.end)).label]
            .counts.actions;
    }
    std::vector<Interval> events;
    std::vector<Interval> announcements;
    std::vector<std::int64_t> reports;
    for (const Event& whole : found.events) {
      const auto event = known.part_of(whole);
      if (event && event->begins)
        announcements.push_back(interval(event->label, event->start, event->reported));
      if (!event || event->begins) continue;
      events.push_back(interval(event->label, event->start, event->end));
      reports.push_back(event->reported);
    }

    const auto matches = match_intervals(events, truth, overlap_);
    for (std::size_t i = 0; i < events.size(); ++i) {
      EventCounts& counts = all_.classes[events[i].label].counts;
      ++counts.events;
      if (matches[i] < 0) continue;
      ++counts.hits;
      all_.delays.push_back(timeline.at(reports[i]) -
                            timeline.at(std::llround(truth[matches[i]].end) - 1));
    }
    for (auto& [overlap, hits] : all_.overlaps) {
      for (const int match : match_intervals(events, truth, overlap)) hits += match >= 0 ? 1 : 0;
    }
    add_coverage(events, truth, frames_);
    add_shrec(events, truth, shrec_);
    const auto heard = match_announcements(announcements, truth);
    all_.announcements.events += heard.size();
    for (std::size_t i = 0; i < heard.size(); ++i) {
      if (heard[i] < 0) continue;
      ++all_.announcements.hits;
      all_.announcement_frames += announcements[i].end - 1 - truth[heard[i]].start;
    }
  }

  // Turns the sums into shares.
  StreamEvaluation finish() {
    const auto over = [](double part, std::size_t whole) {
      return part / static_cast<double>(std::max<std::size_t>(whole, 1));
    };
    const std::size_t present =
        std::ranges::count_if(all_.classes, [](const auto& own) { return own.counts.actions > 0; });
    EventCounts& sum = all_.counts;
    for (std::size_t c = 0; c < classes_.size(); ++c) {
      const EventCounts& own = all_.classes[c].counts;
      sum = {sum.actions + own.actions, sum.events + own.events, sum.hits + own.hits};
      all_.classes[c].frame_f1 = frames_[c].f1();
      if (own.actions == 0) continue;
      all_.detected += over(shrec_[c].found, own.actions * present);
      all_.false_positives += over(shrec_[c].wrong, own.actions * present);
      all_.jaccard +=
          over(shrec_[c].found, present) / (static_cast<double>(own.actions) + shrec_[c].wrong);
    }
    all_.frame_f1 = mean_f1(frames_);
    for (auto& [overlap, hits] : all_.overlaps) hits = over(2 * hits, sum.events + sum.actions);
    all_.announcements.actions = sum.actions;
    all_.announcement_frames = over(all_.announcement_frames, all_.announcements.hits);
    std::ranges::sort(all_.delays);
    if (all_.minutes > 0)
      all_.false_alarms_a_minute = static_cast<double>(sum.events - sum.hits) / all_.minutes;
    return all_;
  }

 private:
  Interval interval(const std::string& label, std::int64_t start, std::int64_t end) const {
    const int number = class_number(classes_, label);
    if (number < 0) fail<UsageError>("an event is of `{}`, which is not among the classes", label);
    return {number, static_cast<double>(start), static_cast<double>(end) + 1};
  }

  std::vector<std::string> classes_;
  double overlap_;
  std::vector<Coverage> frames_;
  std::vector<ShrecCounts> shrec_;
  StreamEvaluation all_;
};

}  // namespace

StreamEvaluation score_events(std::span<const Segmentation> found, double overlap) {
  if (!(overlap > 0 && overlap <= 1))
    fail<UsageError>("overlap is {}; expected above 0, up to 1", overlap);
  std::vector<std::string> classes;
  for (const Segmentation& one : found) {
    for (const auto& label : one.classes) {
      if (class_number(classes, label) < 0) classes.push_back(label);
    }
  }
  EventScorer scorer(std::move(classes), overlap);
  for (const Segmentation& one : found) scorer.add(one);
  return scorer.finish();
}

}  // namespace skelkern
