#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layouts/chooser.hpp"
#include "reading/format.hpp"

namespace skelkern {

/// Fails if a recording would pass the limits, or be out of all proportion to the bytes that it
/// comes from, as where a header lists thousands of joints for which the rows hold nothing.
void check_recording(std::string_view where, const Layout& layout, std::size_t people,
                     std::size_t frames, std::size_t source_bytes);

/// Adds a frame to a clip of one person, and returns its coordinates, all missing.
std::span<float> append_frame(Clip& clip, const InputFile& file);

/// Holds a header to its word. A difference of one frame is a common slip, and only a warning.
void check_claimed_frames(const InputFile& file, double claimed, int found, Sink& sink);

/// Drops the `mixamorig:` or `Subject1:` that every name starts with.
std::vector<std::string> without_namespace(std::vector<std::string> names);

/// Hands over a recording with a note on its joints. A layout that the user gave fills in what the
/// format does not know of its space.
void deliver_footage(Footage footage, const JointMap& map, const Reading& reading, Sink& sink);
inline void deliver_clip(Clip clip, const JointMap& map, Space own, const Reading& reading,
                         Sink& sink) {
  deliver_footage({{std::move(clip)}, std::move(own)}, map, reading, sink);
}

}  // namespace skelkern
