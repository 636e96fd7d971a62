#pragma once

#include <deque>
#include <span>
#include <vector>

#include "sequence/frames/pace.hpp"
#include "skeleton/geometry.hpp"

namespace skelkern::sequence::runs {

/// The body at one tick, in its own frame of reference and in body sizes. NaN if never seen.
struct Tick {
  double time = 0;
  std::vector<float> pose{};      ///< x y z of each followed joint.
  std::vector<float> velocity{};  ///< The same and then the centre's, in a quarter of an action.
};

/// Turns uneven frames of one person into even ticks.
class Follower {
 public:
  Follower(const LayoutPtr& layout, const Pace& pace);

  /// Whether the body has been away too long to bridge the gap. If so, use a new Follower.
  bool lost(double time) const;
  /// Appends the ticks up to `time`.
  void add(const Clip& clip, int frame, double time, std::vector<Tick>& ticks);

 private:
  struct Stance {
    double time = 0;
    Point centre{};
    Point across{1, 0, 0};
    std::vector<float> pose{};
  };

  Stance stance_at(double time);
  Tick tick_between(const Stance& from, const Stance& to, double time);

  Pace pace_;
  std::vector<int> joints_;
  Clip held_;  // the latest frame, in which hidden joints move along with the rest
  double size_ = 0;
  int frames_ = 0;
  Stance last_;
  double next_tick_ = 0;
  std::deque<Stance> recent_;
};

}  // namespace skelkern::sequence::runs
