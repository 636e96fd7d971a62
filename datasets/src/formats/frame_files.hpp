#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reading/format.hpp"

namespace skelkern {

/// A name without its extension, or the number that OpenPose gives each camera after the first:
/// `walk_030_keypoints_2.json` gives `walk_030_keypoints`.
std::string_view without_camera(std::string_view name);

/// The last number in a file's name: 30 for `take2/walk_000000000030_keypoints.json`.
std::optional<std::int64_t> frame_number_in(std::string_view name);

/// The frame number in each name, if they all have one and it rises; else 0, 1, 2, …
std::vector<std::int64_t> frame_numbers_in(std::span<const std::string> names);

/// Whether the files are a frame each. A few of those with numbers vote 1, -1 or 0, so that a stray
/// or damaged one does not decide.
bool has_a_file_a_frame(Reading& reading, const Reading::NameTest& is_of_format,
                        const std::function<int(const InputFile&)>& vote);

/// Sorts files of one frame each into clips: by folder, or, where a folder holds the frames of
/// several videos, by what comes before the number.
Reading::GroupKey clips_of_frame_files(std::span<const std::string> names);

}  // namespace skelkern
