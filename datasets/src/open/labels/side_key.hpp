#pragma once

#include <string>
#include <string_view>

namespace skelkern {

/// A path as side tables compare them: without its extension, letter case or kind of slash.
std::string side_key(std::string_view path);

/// Whether it ends as the name of a recording or a video does.
bool names_a_file(std::string_view text);

/// The key of the video that a file was made from, without what trackers and annotation tools add
/// to its name: `cage1DLC_resnet50_…`, `labels.000_cage1.analysis` and `cage1_labels` give `cage1`.
std::string video_key(std::string_view key);

}  // namespace skelkern
