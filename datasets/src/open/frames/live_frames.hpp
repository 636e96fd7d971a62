#pragma once

#include "open/files/harvest.hpp"

namespace skelkern {

/// Does to each frame of a pipe what reading a file does to a clip: masks, mends, scales and turns
/// it.
class LiveFrames {
 public:
  /// The rules must outlive it.
  LiveFrames(const ReadingRules& rules, const Space& space, const Layout& layout);

  void finish(Clip& frame);

 private:
  const ReadingRules& rules_;
  Space space_;
  const UpAxis* up_;  // null until a body has shown it
};

}  // namespace skelkern
