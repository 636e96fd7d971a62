#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/arrays/stored_array.hpp"
#include "reading/format.hpp"

namespace skelkern {

/// What is known of an array from those beside it, or from the names of files.
struct ArrayFacts {
  std::string name{};                 ///< Of its clip; those of a stack add `#1`, `#2`, …
  std::vector<std::string> labels{};  ///< For each clip or for each frame, as are…
  std::vector<std::string> subjects{};
  std::vector<std::string> recordings{};  ///< That the clips of a stack were cut from.
  std::vector<std::string> joints{};
  const StoredArray* confidences = nullptr;  ///< In its shape, without the last axis.
  double rate = 0;
  std::vector<std::int64_t> frame_numbers{};  ///< If it was put together from a file a frame.
};

/// Whether a shape, without its axes of length 1, is that of one frame.
bool is_one_frame(const ArrayShape& shape);

/// Works out the array's axes, and hands over its clip or its stack of clips.
void deliver_array(StoredArray array, const ArrayFacts& facts, const Reading& reading, Sink& sink);

}  // namespace skelkern
