#pragma once

#include <vector>

#include "skelkern/clip.hpp"

// A wild joint lies many times further from the body than any other: a sentinel such as -9999, or a
// tracker's slip. Left in, one would set the size, heading and speed of a whole clip.

namespace skelkern {

/// Fewer joints may rightly span a tenth of what they did, as two fingertips do in a tap.
constexpr std::size_t joints_of_steady_size = 10;

/// Watches one person, frame after frame.
class WildJointFilter {
 public:
  /// The joints that are wild in the next frame.
  std::vector<int> find(const Clip& clip, int person, int frame);

 private:
  double extent_ = 0;  // of the latest pose, without its wild joints
  std::size_t joints_ = 0;
  int wild_poses_ = 0;  // since then
};

/// Replaces wild joints by a line between the frames around them, or else marks them as missing.
void mend_wild_joints(Clip& clip);
bool has_wild_joints(const Clip& clip);

}  // namespace skelkern
