#pragma once

#include "sequence/detector.hpp"
#include "sequence/frames/history.hpp"
#include "skeleton/tracking/tracker.hpp"
#include "skeleton/wild_joints.hpp"
#include "skelkern/events.hpp"

namespace skelkern::sequence {

/// Runs a detector on frames as they arrive. Each person is watched alone, so that no one changes
/// the bouts of another. People may come in any order.
class Spotter {
 public:
  Spotter(Detector detector, Judge judge);

  const LayoutPtr& layout() const { return judge_.layout; }
  /// Both append the actions that are now over. The clip is in layout().
  void push(const Clip& clip, int frame, std::vector<Event>& events);
  void finish(std::vector<Event>& events);

 private:
  struct Watch {
    Follower follower;
    std::unique_ptr<Decoder> decoder;
    WildJointFilter wild_joints{};
    std::vector<Tick> ticks{};
    int scored = 0;             // how many of the ticks
    std::vector<Bout> ended{};  // and not yet judged
  };

  Watch new_watch() const;
  void score_ticks(Watch& watch, int ahead) const;
  void let_go(Watch& watch) const;
  void end_recording(std::vector<Event>& events);
  void report(std::vector<Event>& events);
  std::optional<Event> judged(const Bout& bout, int person) const;

  Detector detector_;
  Judge judge_;
  FrameClock clock_;
  Tracker tracker_;
  Clip body_;  // room for one person's pose, without its wild joints
  History history_;
  std::vector<Watch> watches_;  // for each of the tracker's seats
  std::int64_t latest_ = 0;
  double spoken_until_ = -HUGE_VAL;
};

}  // namespace skelkern::sequence
