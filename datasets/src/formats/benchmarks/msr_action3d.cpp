// MSR-Action3D: a file for each clip, with 20 rows a frame of x y z confidence. The screen
// version has pixels and a depth of its own in place of metres.

#include <algorithm>
#include <array>
#include <limits>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"
#include "formats/formats.hpp"
#include "skelkern/known_layouts.hpp"

namespace skelkern {
namespace {

constexpr std::array<std::string_view, 20> msr_classes{
    "high arm wave", "horizontal arm wave", "hammer",        "hand catch",
    "forward punch", "high throw",          "draw X",        "draw tick",
    "draw circle",   "hand clap",           "two hand wave", "side boxing",
    "bend",          "forward kick",        "side kick",     "jogging",
    "tennis swing",  "tennis serve",        "golf swing",    "pickup and throw"};

constexpr std::array<std::string_view, 10> msr_left_out{
    "a02_s03_e02", "a04_s03_e01", "a07_s04_e01", "a13_s09_e01", "a13_s09_e02",
    "a13_s09_e03", "a14_s03_e01", "a20_s07_e01", "a20_s07_e03", "a20_s10_e03"};

constexpr std::string_view msr_name_shape = "a##_s##_e##";
constexpr int msr_joints = 20;
constexpr double msr_lost_pixel = 1e9;  // the screen version writes 2³¹ for a lost joint

std::string msr_clip_name(std::string_view file) {
  return lower_case(base_name(file).substr(0, msr_name_shape.size()));
}

void name_msr_clip(const InputFile& file, Clip& clip) {
  const auto name = msr_clip_name(file.name);
  if (!has_shape(name, msr_name_shape)) return;
  const std::size_t action = std::stoul(name.substr(1, 2));
  if (action < 1 || action > msr_classes.size()) {
    fail("{}: the name gives action {}; expected 1 to {}", file.shown(), action,
         msr_classes.size());
  }
  clip.name = name;
  clip.label = msr_classes[action - 1];
  clip.subject = std::to_string(std::stoi(name.substr(5, 2)));
}

using MsrPose = std::array<float, std::size_t{msr_joints} * 3>;

// False at the end of the file. The confidence is not used: it is 0 for five joints that are
// tracked well.
bool read_msr_pose(Lines& lines, bool on_screen, MsrPose& pose) {
  std::array<double, 4> row{};
  for (std::size_t first = 0; first < pose.size(); first += 3) {
    if (!lines.next_numbers(row, "x y z confidence")) {
      if (first == 0) return false;
      lines.expect("20 rows for each frame");
    }
    if (on_screen && std::max(std::abs(row[0]), std::abs(row[1])) > msr_lost_pixel) row.fill(0);
    for (std::size_t axis = 0; axis < 3; ++axis) pose[first + axis] = static_cast<float>(row[axis]);
  }
  return true;
}

Clip parse_msr(const InputFile& file, const LayoutPtr& layout, bool on_screen) {
  Clip clip;
  clip.layout = layout;
  name_msr_clip(file, clip);
  Lines lines(file);
  constexpr std::size_t bytes_per_frame = 720;
  const std::size_t likely_frames =
      std::min<std::size_t>(file.bytes.size() / bytes_per_frame, 1000);
  MsrPose pose{};
  clip.coordinates.reserve(likely_frames * pose.size());
  clip.frame_numbers.reserve(likely_frames);
  for (std::int64_t number = 0; read_msr_pose(lines, on_screen, pose); ++number) {
    if (std::all_of(pose.begin(), pose.end(), [](float value) { return value == 0; })) continue;
    if (++clip.frames > static_cast<int>(limits::frames)) {
      check_limit(lines.where(), clip.frames, limits::frames, "frames or more");
    }
    clip.coordinates.insert(clip.coordinates.end(), pose.begin(), pose.end());
    clip.frame_numbers.push_back(number);
  }
  return clip;
}

// Flipping v alone, rather than turning the body over, keeps the depth pointing as z does.
void set_screen_upright(Clip& clip) {
  for (auto point = clip.coordinates.begin(); point != clip.coordinates.end(); point += 3) {
    if (point[0] == 0 && point[1] == 0 && point[2] == 0)
      point[0] = std::numeric_limits<float>::quiet_NaN();
    point[1] = -point[1];
  }
}

template <bool on_screen>
void read_msr(Reading& reading) {
  if (reading.names().size() > 1) {
    reading.leave_out(
        [](std::string_view file) {
          return std::count(msr_left_out.begin(), msr_left_out.end(), msr_clip_name(file)) > 0;
        },
        "one of the ten badly tracked clips that papers leave out");
  }
  const auto layout = builtin_layout("msr-action3d");
  reading.each_file([&](const InputFile& file, Sink& sink) {
    Clip clip = parse_msr(file, layout, on_screen);
    if (on_screen) {
      set_screen_upright(clip);
      sink.note("axes", "screen pixels with v flipped to point up, and a depth on its own scale");
    }
    sink.add(std::move(clip), {.up = "y", .metres = on_screen ? 0.0 : 1.0, .exact = true});
  });
}

}  // namespace

Format msr_action3d_format() {
  return {"msr-action3d", "msr-action3d",
          [](std::string_view name) { return has_shape(name, "a##_s##_e##_skeleton3d.txt"); },
          nullptr, read_msr<false>};
}

Format msr_screen_format() {
  return {"msr-action3d-screen", "msr-action3d",
          [](std::string_view name) { return has_shape(name, "a##_s##_e##_skeleton.txt"); },
          nullptr, read_msr<true>};
}

}  // namespace skelkern
