// The text is a frame count; for each frame a body count; for each body a line of 10 fields that
// starts with its id, a joint count, and a line of 12 fields for each joint that starts with x y z.

#include "formats/ntu/skeleton_file.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "codecs/limits.hpp"
#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"

namespace skelkern::ntu {
namespace {

constexpr std::size_t most_tracks = 256;
constexpr int unused_fields = 9;
constexpr std::string_view joint_fields = "x y z, depth x y, colour x y, orientation, state";

int read_count(Lines& lines, std::string_view what, long least, long most) {
  lines.expect(what);
  std::array<double, 1> count{};
  lines.numbers(count, what);
  return static_cast<int>(lines.whole(count[0], least, most, what));
}

// Nine fields in twelve go unused, and converting them would take most of the time. They need
// only be there and be numbers, which may be NaN or infinite where a joint lies outside an image.
bool holds_unused_fields(std::string_view text) {
  unsigned char odd = 0;
  unsigned char starts = 0;
  for (std::size_t i = 1; i < text.size(); ++i) {  // branch-free, so that it is vectorised
    starts +=
        static_cast<unsigned char>(text[i - 1] == ' ') & static_cast<unsigned char>(text[i] != ' ');
    odd |= static_cast<unsigned char>(static_cast<unsigned char>(text[i] - '-') > '9' - '-') &
           static_cast<unsigned char>(text[i] != ' ');
  }
  if (odd == 0 && text.size() < 256) return starts == unused_fields;
  for (int field = 0; field < unused_fields; ++field) {
    if (!number_in(take_word(text))) return false;
  }
  return trimmed(text).empty();
}

void read_joint(Lines& lines, std::span<float, 3> point) {
  lines.expect("25 joints for each body");
  const std::string_view line = lines.line();
  std::size_t cut = 0;
  for (int field = 0; field < 3 && cut != std::string_view::npos; ++field) {
    cut = line.find(' ', cut + 1);
  }
  std::array<double, 3 + unused_fields> fields{};
  if (cut != std::string_view::npos && holds_unused_fields(line.substr(cut))) {
    lines.numbers_in(line.substr(0, cut), std::span(fields).first(3), "x y z");
  } else {
    lines.numbers(fields, joint_fields);
  }
  const bool lost = (fields[0] == 0 && fields[1] == 0 && fields[2] == 0) ||
                    std::isnan(fields[0] + fields[1] + fields[2]);
  for (int axis = 0; axis < 3; ++axis) {
    point[axis] = lost ? std::numeric_limits<float>::quiet_NaN() : static_cast<float>(fields[axis]);
  }
}

// Ids are compared as text: they pass 2⁵⁶, where neighbours are equal as doubles.
std::string_view read_body_id(Lines& lines) {
  constexpr std::string_view what = "a body's id, edges, hands, lean and state";
  lines.expect(what);
  std::array<double, 10> fields{};
  lines.numbers(fields, what);
  const std::string_view line = trimmed(lines.line());
  return line.substr(0, line.find_first_of(" \t,;"));
}

}  // namespace

SkeletonFile parse_skeleton_file(const InputFile& file) {
  Lines lines(file);
  SkeletonFile parsed{.frames = read_count(lines, "the frame count", 0, most_frames)};
  std::vector<std::string_view> ids;
  for (int frame = 0; frame < parsed.frames; ++frame) {
    for (int left = read_count(lines, "a frame's body count", 0, limits::people); left > 0;
         --left) {
      const std::string_view id = read_body_id(lines);
      read_count(lines, "the joint count", joint_count, joint_count);
      Sighting body{.frame = frame};
      for (int joint = 0; joint < joint_count; ++joint) {
        read_joint(lines, std::span(body.joints).subspan(3 * joint).first<3>());
      }
      if (std::ranges::all_of(body.joints, [](float x) { return std::isnan(x); })) continue;

      // An id given twice in one frame is two bodies.
      std::size_t track = 0;
      while (track < ids.size() && (ids[track] != id || parsed.tracks[track].back().frame == frame))
        ++track;
      if (track == ids.size()) {
        check_limit(lines.where(), track + 1, most_tracks, "bodies in one file");
        ids.push_back(id);
        parsed.tracks.emplace_back();
      }
      parsed.tracks[track].push_back(body);
    }
  }
  if (lines.next()) {
    lines.fail("more text; expected the file to end after the {} frames that it announced",
               parsed.frames);
  }
  return parsed;
}

}  // namespace skelkern::ntu
