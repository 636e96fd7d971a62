#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "skelkern/model.hpp"
#include "skelkern/recording.hpp"

namespace skelkern {

/// One action in a stream. Frames go by the input's own numbers, both ends included.
struct Event {
  std::string label{};
  double score = 0;  ///< The probability that the model gives `label` on these frames.
  std::int64_t start = 0;
  std::int64_t end = 0;
  std::int64_t reported = 0;  ///< The latest frame that had been pushed when it was returned.
  std::string recording{};    ///< The name of the clip that its frames came in.

  bool operator==(const Event&) const = default;
};

/// Finds actions in frames as they arrive, in bounded memory and on the calling thread. Events come
/// in order, never overlap, and are never taken back. Use one for each camera.
class Stream {
 public:
  explicit Stream(const Model& model);
  Stream(Stream&&) noexcept;
  Stream& operator=(Stream&&) noexcept;
  ~Stream();

  /// Takes the next frame, or several, and returns the actions that are now over. Joints are
  /// matched to the model's by name. Frames without numbers are counted on; a repeated number is
  /// passed over, and a lower one starts a new recording. After an Error the stream can go on.
  std::vector<Event> push(const Clip& frames);
  /// One frame as people × joints × axes in the model's layout, y up; empty if nobody is in view.
  std::vector<Event> push(std::span<const float> coordinates);
  /// Ends the recording, and returns the action that was still under way. Another may follow.
  std::vector<Event> finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// A model that was trained without times goes by frame numbers alone, which is right for the
/// camera that trained it. For frames at another rate, this one goes by their times, and takes its
/// training to have been at 30 frames a second.
Model heeding_times(const Model& model, const RunOptions& run = {});

/// The model, taught where its actions begin and end and what lies between them. Only Stream sees
/// the difference; without this, it takes each burst of movement for one action.
Model learn_stream(const Model& model, std::span<const Recording> recordings,
                   const RunOptions& run = {});
/// From clips alone, which it joins with pauses to stand in for recordings.
Model learn_stream(const Model& model, const ClipSource& clips, const RunOptions& run = {});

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
};

struct StreamEvaluation {
  EventCounts counts{};
  std::vector<ClassEvents> classes{};
  /// For each hit, the seconds from its span's end to its report, in rising order.
  std::vector<double> delays{};
  double minutes = 0;
  double false_alarms_a_minute = 0;
};

/// Streams each recording. `overlap` is the least intersection over union of a hit. Spans of
/// classes that the model does not know count as background.
StreamEvaluation evaluate_stream(const Model& model, std::span<const Recording> recordings,
                                 double overlap = 0.3, const RunOptions& run = {});

}  // namespace skelkern
