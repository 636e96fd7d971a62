#pragma once

#include "sequence/detector.hpp"

namespace skelkern::sequence {

/// A bout that has passed its verdict, on the recording's clock.
struct Sighted {
  int label = 0;  ///< Among the model's classes.
  double score = 0;
  double start = 0;
  double end = 0;
  double stray = 0;
  bool begins = false;  ///< It is an announcement, and the action goes on.
};

/// Sees the scores of a detector's classes at each tick.
using ScoreObserver = std::function<void(const Detector&, double time, std::span<const float>)>;

/// Runs a detector on one person or pair, for as long as they stay in view.
class Watch {
 public:
  /// All three must outlive it. `modes` has `offline`, or `live` and perhaps `early`.
  Watch(const Detector& detector, std::span<const Mode> its_modes, const ScoreObserver& observer,
        std::span<const int> cast);

  /// If so, finish() and use a new Watch.
  bool lost(double time) const { return ticker_.lost(time); }
  /// Both append to `sighted`.
  void push(const Clip& clip, int frame, double time, std::vector<Sighted>& sighted);
  void finish(std::vector<Sighted>& sighted);
  /// How much they moved in a recent time, in body sizes.
  double stray_between(double start, double end) const;

 private:
  struct Listener {
    Mode mode;
    std::unique_ptr<Decoder> decoder;
    TickIndex heard = 0;
  };

  void decode(bool to_the_end, std::vector<Sighted>& sighted);

  const Detector& detector_;
  const ScoreObserver& observer_;
  Ticker ticker_;
  ScoreFeed feed_;
  std::vector<Listener> listeners_;
};

}  // namespace skelkern::sequence
