#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "skelkern/recording.hpp"

namespace skelkern {

/// One action in a recording. Frames go by the input's own numbers, both ends included.
struct Event {
  std::string label{};
  double score = 0;  ///< From 0 to 1: how sure the model is of `label` on these frames.
  std::int64_t start = 0;
  std::int64_t end = 0;
  std::int64_t reported = 0;  ///< The latest frame that had been pushed when it was returned.
  std::string recording{};    ///< The name of the clip that its frames came in.
  bool begins = false;        ///< An announcement: the action goes on, and has got as far as `end`.

  bool operator==(const Event&) const = default;
};

/// How long an answer may wait.
enum class Spotting {
  offline,  ///< To the end of the recording.
  live,     ///< To soon after the end of the action.
  early,    ///< The same, and the action is also announced as soon as it is known to have begun.
};

/// What was found in one recording.
struct Segmentation {
  Recording recording{};  ///< With its frames' numbers and times and its spans, but no coordinates.
  std::size_t source = 0;  ///< Its place among the recordings,
  int first = 0;           ///< and the frame there at which it starts.
  std::vector<std::string> classes{};
  std::vector<Event> events{};
  std::vector<float> scores{};  ///< frames × classes, from 0 to 1.
};

/// The bouts of one class in one recording. Seconds are NaN if it has no times, and the ways to the
/// first if it has no bout.
struct BoutSummary {
  std::string label{};
  std::size_t bouts = 0;
  double frames = 0;  ///< Their total length.
  double seconds = 0;
  double frames_to_first = 0;  ///< From the start of the recording.
  double seconds_to_first = 0;
};

std::vector<BoutSummary> summarise_bouts(const Segmentation& found);

/// An event is a hit if it has a span's label and overlaps it enough. Each span has one at most.
struct EventCounts {
  std::size_t actions = 0;
  std::size_t events = 0;
  std::size_t hits = 0;

  double precision() const { return share(hits, events); }
  double recall() const { return share(hits, actions); }
  double f1() const { return share(2 * hits, events + actions); }

 private:
  static double share(std::size_t part, std::size_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
  }
};

struct ClassEvents {
  std::string label{};
  EventCounts counts{};
  double frame_f1 = 0;
};

struct OverlapF1 {
  double overlap = 0;
  double f1 = 0;
};

struct StreamEvaluation {
  EventCounts counts{};
  std::vector<ClassEvents> classes{};
  /// For each hit, the seconds from its span's end to its report, in rising order.
  std::vector<double> delays{};
  double minutes = 0;
  double false_alarms_a_minute = 0;
  double frame_f1 = 0;                ///< The mean over the classes that have spans.
  std::vector<OverlapF1> overlaps{};  ///< Event F1 at 0.1, 0.25, 0.5 and 0.75.
  /// By SHREC's rule, a hit covers half of its span and is at most twice as long. These are means
  /// over the classes: hits and false events for each span, and hits among spans and false events.
  double detected = 0;
  double false_positives = 0;
  double jaccard = 0;
  EventCounts announcements{};     ///< A hit is the first with a span's label to be made within it.
  double announcement_frames = 0;  ///< From a span's start to its hit, on average.
};

/// Compares events with spans. `overlap` is the least intersection over union of a hit. Spans of
/// other classes than the segmentations' count as background. Where a recording has reviewed
/// stretches, events outside them do not count.
StreamEvaluation score_events(std::span<const Segmentation> found, double overlap = 0.3);

}  // namespace skelkern
