#pragma once

#include <vector>

#include "open/files/harvest.hpp"
#include "skeleton/stretches.hpp"

namespace skelkern {

/// Clips, as places in recordings.
struct ClipList {
  std::vector<ClipInfo> infos{};
  std::vector<StretchStart> starts{};
  std::vector<int> spans{};  ///< For each, the one of its recording that it lies in, or -1.
};

/// The cuts of a harvest whose recordings have their final names and labels, in natural order. It
/// settles which of them count as one recording, and so stay on one side of a split.
ClipList list_clips(Harvest& harvest);

}  // namespace skelkern
