#pragma once

#include <memory>
#include <span>
#include <vector>

#include "skelkern/events.hpp"
#include "skelkern/model.hpp"
#include "skelkern/recording.hpp"

namespace skelkern {

/// Finds actions in frames as they arrive, in bounded memory and on the calling thread. Events come
/// in order, overlap only if their classes did in training, and are never taken back. Use one for
/// each camera. Anyone in view may act: neither their order nor a still bystander changes an event.
class Stream {
 public:
  /// With Spotting::offline, every event waits for finish().
  explicit Stream(const Model& model, Spotting spotting = Spotting::live);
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
  struct State;
  std::unique_ptr<State> state_;
};

/// A model that was trained without times goes by frame numbers alone, which is right for the
/// camera that trained it. For frames at another rate, this one goes by their times, and takes its
/// training to have been at 30 frames a second.
Model heeding_times(const Model& model, const RunOptions& run = {});

/// The model, taught where its actions begin and end and what lies between them. Only Stream and
/// segment() see the difference; without this, they take each burst of movement for one action. The
/// recipe's
/// `[sequence]` table says how, and its grid is searched here.
Model learn_stream(const Model& model, const RecordingSource& recordings,
                   const RunOptions& run = {});
Model learn_stream(const Model& model, std::span<const Recording> recordings,
                   const RunOptions& run = {});
/// From clips alone, which it joins with pauses to stand in for recordings.
Model learn_stream(const Model& model, const ClipSource& clips, const RunOptions& run = {});

/// score_events() of what a Stream finds in each recording.
StreamEvaluation evaluate_stream(const Model& model, const RecordingSource& recordings,
                                 double overlap = 0.3, const RunOptions& run = {});
StreamEvaluation evaluate_stream(const Model& model, std::span<const Recording> recordings,
                                 double overlap = 0.3, const RunOptions& run = {});

}  // namespace skelkern
