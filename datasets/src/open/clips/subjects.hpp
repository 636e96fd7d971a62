#pragma once

#include <memory>
#include <string>
#include <vector>

#include "open/clips/clip_list.hpp"

namespace skelkern {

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
