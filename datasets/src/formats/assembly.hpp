#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "layouts/chooser.hpp"
#include "reading/format.hpp"

namespace skelkern {

/// Format::read for a format whose files each stand alone.
template <void (*parse)(const InputFile&, const Reading&, Sink&)>
void read_each_file(Reading& reading) {
  reading.each_file([&](const InputFile& file, Sink& sink) { parse(file, reading, sink); });
}

/// Fails if a recording would pass the limits, or be out of all proportion to the bytes that it
/// comes from, as where a header lists thousands of joints for which the rows hold nothing.
void check_recording(std::string_view where, const Layout& layout, std::size_t people,
                     std::size_t frames, std::size_t source_bytes);

/// Adds a frame to a clip of one person. `value(joint, axis)` is asked for each of the file's
/// joints that the map keeps.
template <class Value>
void append_frame(Clip& clip, const JointMap& map, const InputFile& file, const Value& value) {
  check_recording(file.shown(), *clip.layout, 1, ++clip.frames, file.bytes.size());
  clip.coordinates.insert(clip.coordinates.end(), clip.layout->joints.size() * 3, NAN);
  for (std::size_t joint = 0; joint < map.places.size(); ++joint) {
    if (map.places[joint] < 0) continue;
    const auto point = clip.point(0, clip.frames - 1, map.places[joint]);
    for (int axis = 0; axis < 3; ++axis) point[axis] = static_cast<float>(value(joint, axis));
  }
}

/// Holds a header to its word. A difference of one frame is a common slip, and only a warning.
void check_claimed_frames(const InputFile& file, double claimed, int found, Sink& sink);

/// Drops the `mixamorig:` or `Subject1:` that every name starts with.
std::vector<std::string> without_namespace(std::vector<std::string> names);

/// Where a value belongs to a joint by its place, two may share a name. The later ones are
/// numbered.
std::vector<std::string> told_apart(std::vector<std::string> names, const InputFile& file,
                                    Sink& sink);

/// Each joint's parent, from pairs of joints. These may close loops, so the bones are those by
/// which a search first reaches each joint.
std::vector<int> parents_along_links(std::span<const float> links, std::size_t joints);

/// The metres in a unit as a header states it, `mm` or `Millimeters`; 0 if it is none.
double metres_in_stated(std::string_view unit);

/// Gives times from a header's rate, unless that is none. The frame numbered `zero` is at 0 s.
void set_steady_times(Clip& clip, double rate, std::int64_t zero = 0);

/// Hands over a recording with a note on its joints. A layout that the user gave fills in what the
/// format does not know of its space.
void deliver_footage(Footage footage, const JointMap& map, const Reading& reading, Sink& sink);
inline void deliver_clip(Clip clip, const JointMap& map, Space own, const Reading& reading,
                         Sink& sink) {
  deliver_footage({{std::move(clip)}, std::move(own)}, map, reading, sink);
}

}  // namespace skelkern
