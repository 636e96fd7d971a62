// C3D, the standard of marker-based motion capture. A frame has x, y, z and a residual for each
// point, and then the samples of any analogue channels.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/words.hpp"
#include "formats/assembly.hpp"
#include "formats/formats.hpp"
#include "formats/mocap/c3d_file.hpp"
#include "formats/mocap/markers.hpp"
#include "layouts/upright.hpp"

namespace skelkern {
namespace {

struct C3dFrames {
  std::size_t points = 0;
  std::size_t analogue_values = 0;
  std::size_t first = 0;
  std::size_t count = 0;
  double scale = 0;  // of integers; negative if the values are floats
  double rate = 0;
  ByteReader bytes;

  std::size_t value_bytes() const { return scale < 0 ? 4 : 2; }
  std::size_t frame_bytes() const { return (4 * points + analogue_values) * value_bytes(); }
};

// The header counts frames in 16 bits. A longer trial runs to the end of the file, whose last
// block is filled up with zeros.
std::size_t count_c3d_frames(const C3dFrames& frames, std::size_t last, const C3dFile& c3d) {
  constexpr std::size_t most_counted = 65535;
  const auto data = frames.bytes.rest();
  const std::size_t each = frames.frame_bytes();
  const std::size_t counted = (last + 1 - frames.first) % (most_counted + 1);
  if (last == most_counted || data.size() / each > counted + most_counted)
    return std::min(data.size() / each, (data.find_last_not_of('\0') + each) / each);
  const double stated = c3d.number("POINT:FRAMES").value_or(0);
  const bool one_too_many = frames.first == 0 && stated + 1 == static_cast<double>(counted);
  return one_too_many ? counted - 1 : counted;
}

C3dFrames find_c3d_frames(const C3dFile& c3d, const InputFile& file) {
  ByteReader header = c3d.from_block(1, "header");
  header.take(2);
  const std::size_t points = header.whole(2);
  const std::size_t analogue_values = header.whole(2);
  const std::size_t first = header.whole(2);
  const std::size_t last = header.whole(2);
  header.take(2);
  const double scale = c3d.real(header);
  const std::size_t block = header.whole(2);
  header.take(2);
  const double rate = c3d.real(header);
  if (points == 0) fail<StrayFile>("{}: it has no points, only other signals", file.shown());
  check_limit(file.shown(), points, limits::joints, "joints");
  if (block < 2) fail("{}: the header puts the frames in block {}", file.shown(), block);
  C3dFrames frames{.points = points,
                   .analogue_values = analogue_values,
                   .first = first,
                   .scale = c3d.number("POINT:SCALE").value_or(scale),
                   .rate = c3d.number("POINT:RATE").value_or(rate),
                   .bytes = c3d.from_block(block, "frames")};
  frames.count = count_c3d_frames(frames, last, c3d);
  if (const std::size_t held = frames.bytes.rest().size() / frames.frame_bytes();
      held < frames.count) {
    fail("{}: the header gives {} frames, but there are {}. The file may be cut off", file.shown(),
         frames.count, held);
  }
  return frames;
}

// Gait models store their angles and forces as points, and Vicon its unidentified markers as `*40`.
std::vector<std::string> marker_names(const C3dFile& c3d, std::size_t points) {
  std::set<std::string> computed;
  for (const auto kind : split("ANGLES FORCES MOMENTS POWERS SCALARS REACTIONS", ' ')) {
    const auto listed = c3d.texts(fmt::format("POINT:{}", kind));
    computed.insert(listed.begin(), listed.end());
  }
  auto names = c3d.texts("POINT:LABELS");
  const bool unnamed = names.empty();
  names.resize(points);
  for (std::size_t point = 0; point < points; ++point) {
    auto& name = names[point];
    if (unnamed) name = fmt::format("marker_{}", point + 1);
    if (computed.contains(name) || is_unidentified_marker(name)) name.clear();
  }
  return names;
}

void read_c3d_points(const C3dFile& c3d, C3dFrames& frames, const MarkerSets& markers,
                     const JointMap& map, Clip& clip) {
  const auto value = [&] {
    if (frames.scale < 0) return c3d.real(frames.bytes);
    return static_cast<float>(static_cast<double>(frames.bytes.signed_whole(2)) * frames.scale);
  };
  for (int frame = 0; frame < clip.frames; ++frame) {
    for (const auto& [person, name] : markers.places) {
      const std::array point{value(), value(), value()};
      const bool seen = value() >= 0;
      if (seen && name >= 0 && map.places[name] >= 0)
        std::ranges::copy(point, clip.point(person, frame, map.places[name]).begin());
    }
    frames.bytes.take(frames.analogue_values * frames.value_bytes());
  }
}

// Laboratories have z up, and many programs write +Y to Y_SCREEN without meaning it.
std::string_view usual_c3d_up(const C3dFile& c3d, const Clip& clip) {
  if (c3d.texts("POINT:Y_SCREEN") == std::vector<std::string>{"+Z"}) return "z";
  double taller_along_y = 0;
  for (int frame = 0; frame < clip.frames; ++frame) {
    for (int joint = 1; joint < clip.layout->size(); ++joint) {
      const auto first = clip.point(0, frame, joint - 1);
      const auto second = clip.point(0, frame, joint);
      const double lead = std::abs(first[1] - second[1]) - 1.5 * std::abs(first[2] - second[2]);
      if (std::isfinite(lead)) taller_along_y += lead;
    }
  }
  return taller_along_y > 0 ? "y" : "z";
}

void read_c3d_file(const InputFile& file, const Reading& reading, Sink& sink) {
  const C3dFile c3d(file);
  C3dFrames frames = find_c3d_frames(c3d, file);
  const MarkerSets markers = share_out_markers(marker_names(c3d, frames.points));
  const JointMap map =
      reading.layouts().by_names(told_apart(markers.names, file, sink), 3, file.shown());
  if (frames.count == 0) fail<StrayFile>("{}: it has no frames", file.shown());
  check_recording(file.shown(), *map.layout, markers.people, frames.count, file.bytes.size());
  Clip clip = bounded_clip(file.shown(), map.layout, markers.people, frames.count);
  read_c3d_points(c3d, frames, markers, map, clip);
  clip.frame_numbers.resize(frames.count);
  std::iota(clip.frame_numbers.begin(), clip.frame_numbers.end(), frames.first);
  set_steady_times(clip, frames.rate, std::min<std::int64_t>(clip.frame_numbers.front(), 1));
  if (const auto others = std::ranges::count(markers.places, std::pair(0, -1)); others > 0)
    sink.note("not used", "points that are unidentified markers, or a model's angles and forces");
  const auto units = c3d.texts("POINT:UNITS");
  const Space space{.usual_up = usual_c3d_up(c3d, clip),
                    .metres = metres_in_stated(units.empty() ? "" : units.front())};
  deliver_clip(std::move(clip), map, space, reading, sink);
}

}  // namespace

Format c3d_format() {
  return {.name = "c3d",
          .claims = [](std::string_view name) { return name.ends_with(".c3d"); },
          .resembles = C3dFile::resembles,
          .read = read_each_file<read_c3d_file>,
          .yields = true};
}

}  // namespace skelkern
