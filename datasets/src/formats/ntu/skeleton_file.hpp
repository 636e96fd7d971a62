#pragma once

#include <vector>

#include "codecs/files/input_file.hpp"
#include "formats/ntu/tracks.hpp"

namespace skelkern::ntu {

/// Every body of a `.skeleton` file, ghosts included.
struct SkeletonFile {
  int frames = 0;
  std::vector<Track> tracks{};  ///< One for each id, in order of appearance.
};

/// Errors name the file and the line.
SkeletonFile parse_skeleton_file(const InputFile& file);

}  // namespace skelkern::ntu
