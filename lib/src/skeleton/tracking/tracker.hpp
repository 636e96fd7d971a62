#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "skelkern/clip.hpp"

namespace skelkern {

/// A body in one frame, and how much of it there is to see.
struct SeenBody {
  /// `pose` is joints × axes, with NaN for a joint that was not seen. It must outlive this.
  SeenBody(std::span<const float> pose, int axes, int id = -1);
  double prominence() const { return joints * size; }

  std::span<const float> pose;
  int id;  ///< What the source calls it, or -1.
  int joints = 0;
  double size = 0;  ///< The diagonal of its box.
};

/// Whether two poses of one moment must be of two bodies.
bool lie_apart(std::span<const float> a, std::span<const float> b, int axes);

/// Follows bodies from frame to frame by the likeness of their poses, with no look ahead and
/// whatever their order. The source's ids are only a hint: trackers give a new one after each
/// occlusion, and scripts number people by their rank in the frame.
class Tracker {
 public:
  struct Match {
    int trail = -1;  ///< Counted from 0. A body that is lost and found elsewhere starts another.
    int seat = -1;   ///< A small number that stays with the trail, and is used again after it.
  };

  /// For each body of the next frame; -1 for one with no joints, or beyond the 32 most prominent.
  std::vector<Match> follow(std::span<const SeenBody> bodies, int axes, std::size_t frame);
  /// A clip's frame, with each body in its seat. `ids` default to their places in the clip.
  Clip seated(const Clip& clip, int frame, std::span<const int> ids = {});

 private:
  struct Trail {
    Match match{};
    std::vector<float> pose{};  // of each joint, where it was last seen
    std::size_t frame = 0;      // this and the rest are of the latest sighting
    int id = -1;
    int joints = 0;
    double size = 0;
  };

  static double unlikeness(const Trail& trail, const SeenBody& body, int axes, std::size_t frame);
  void extend(Trail& trail, const SeenBody& body, std::size_t frame);
  void seat_newcomer(Trail& trail);

  std::vector<Trail> trails_;
  std::vector<std::size_t> seat_filled_;  // for each, the latest frame in which it was
  int begun_ = 0;
  std::size_t frames_seated_ = 0;
};

}  // namespace skelkern
