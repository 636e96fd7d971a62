#pragma once

#include <memory>
#include <string>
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

/// Recordings, and the clips in them.
struct Collection {
  std::shared_ptr<const ClipSource> takes{};
  std::vector<std::vector<LabelledSpan>> spans{};  ///< For each take.
  ClipList clips{};
};

/// The clips of these subjects, in any spelling, and their recordings. One that also holds other
/// subjects gives a recording for each stretch between theirs. Fails if a subject has no clip.
Collection of_subjects(const Collection& all, const std::vector<std::string>& subjects,
                       const std::string& shown);

}  // namespace skelkern
