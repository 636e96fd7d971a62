#pragma once

#include <deque>

#include "sequence/spotter.hpp"
#include "sequence/watch.hpp"
#include "skeleton/tracking/tracker.hpp"

namespace skelkern::sequence {

/// Has each detector watch each person, or each pair, so that no one changes the bouts of others.
class Scene final : public Spotter {
 public:
  /// The detectors must outlive it.
  Scene(const Detectors& detectors, std::vector<Mode> its_modes, ScoreObserver observer = {});
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene() override = default;

  void push(const Clip& clip, int frame, std::vector<Event>& events) override;
  void finish(std::vector<Event>& events) override;

 private:
  struct Post {
    const Detector* detector;
    std::vector<int> cast;
    std::unique_ptr<Watch> watch;
  };
  struct Moment {
    double time;
    std::int64_t number;
    std::string recording;
  };
  struct Pending : Sighted {
    int layer;
  };

  void post_watches(int seats);
  void keep(const Post& post, const std::vector<Sighted>& sighted);
  void report(std::vector<Event>& events);
  void end_recording(std::vector<Event>& events);

  const Detectors& detectors_;
  std::vector<Mode> modes_;
  ScoreObserver observer_;
  double memory_ = 0;  // the seconds for which moments are kept
  FrameClock clock_;
  std::int64_t latest_ = 0;
  Tracker tracker_;
  int seats_ = 0;
  std::vector<Post> posts_;
  std::deque<Moment> moments_;  // the frames that had someone in them
  std::vector<Pending> pending_;
  std::map<int, double> spoken_until_;  // by layer, or offline by class
};

}  // namespace skelkern::sequence
