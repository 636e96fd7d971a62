#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/arrays/array_clips.hpp"

namespace skelkern {

struct JoinedArray {
  StoredArray array{};
  ArrayFacts facts{};                        ///< Its frame numbers, or its joints' names.
  std::vector<const StoredArray*> pieces{};  ///< In that order.
};

/// One clip that was saved as an array for each frame, `frame_0/pose`, or for each joint, `nose`.
/// Nothing unless all the arrays are so. They must outlive the result.
std::optional<JoinedArray> joined_pieces(std::span<const StoredArray> arrays, std::string where);

}  // namespace skelkern
