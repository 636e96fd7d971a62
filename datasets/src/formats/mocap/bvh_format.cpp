// BVH: a hierarchy of bones, then a row of angles and positions for each frame.

#include "codecs/limits.hpp"
#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"
#include "formats/assembly.hpp"
#include "formats/formats.hpp"
#include "formats/mocap/bvh_rig.hpp"

namespace skelkern {
namespace {

// A line such as `Frame Time: 0.0333`.
double bvh_setting(Lines& lines, std::string_view name) {
  lines.expect(name);
  const auto line = lines.line();
  const auto colon = line.find(':');
  if (colon == std::string_view::npos || letters_of(line.substr(0, colon)) != letters_of(name)) {
    lines.fail("{}; expected {}", excerpt(trimmed(line)), name);
  }
  return bvh_number(trimmed(line.substr(colon + 1)), lines, name);
}

void read_bvh_file(const InputFile& file, const Reading& reading, Sink& sink) {
  Lines lines(file);
  const BvhRig rig = read_bvh_rig(lines);
  const double claimed = bvh_setting(lines, "Frames:");
  if (claimed > limits::frames) {
    lines.fail("{} frames in one recording; the limit is {}", claimed, limits::frames);
  }
  const double step = bvh_setting(lines, "Frame Time:");
  const JointMap map =
      reading.layouts().by_names(without_namespace(rig.names), 3, file.shown(), rig.parents);
  Clip clip;
  clip.layout = map.layout;
  std::vector<double> row(rig.columns);
  bool add_positions = false;
  while (lines.next()) {
    lines.numbers(row, "one for each channel");
    if (clip.frames == 0) add_positions = rig.positions_add(row);
    if (step >= 1e-6 && step <= 1e3) clip.times.push_back(clip.frames * step);
    const auto pose = append_frame(clip, file);
    const auto places = rig.pose(row, add_positions);
    for (std::size_t value = 0; value < 3 * places.size(); ++value) {
      const int place = map.places[value / 3];
      if (place >= 0)
        pose[3 * place + value % 3] = static_cast<float>(places[value / 3][value % 3]);
    }
  }
  check_claimed_frames(file, claimed, clip.frames, sink);
  if (add_positions)
    sink.note("positions", "the joints' channels start at zero, and add to OFFSET");
  deliver_clip(std::move(clip), map, {.usual_up = "y", .exact = true}, reading, sink);
}

}  // namespace

Format bvh_format() {
  return {.name = "bvh",
          .claims = [](std::string_view name) { return name.ends_with(".bvh"); },
          .resembles =
              [](std::string_view head) {
                return letters_of(head.substr(0, 2048)).find("hierarchyroot") != std::string::npos;
              },
          .read =
              [](Reading& reading) {
                reading.each_file(
                    [&](const InputFile& file, Sink& sink) { read_bvh_file(file, reading, sink); });
              }};
}

}  // namespace skelkern
