// BVH: a hierarchy of bones, then a row of angles and positions for each frame.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"
#include "formats/assembly.hpp"
#include "formats/formats.hpp"

namespace skelkern {
namespace {

// The HIERARCHY of a BVH file. End sites are not joints, and are left out.
struct BvhRig {
  using Vector = std::array<double, 3>;

  struct Channel {
    enum Kind { position, rotation, scale };
    Kind kind = position;
    int axis = 0;
    std::size_t column = 0;  // In a row of the motion.
  };
  struct Joint {
    Vector offset{};
    std::vector<Channel> channels{};
  };

  std::vector<std::string> names{};
  std::vector<int> parents{};  // A parent comes before its children.
  std::vector<Joint> joints{};
  std::size_t columns = 0;

  // Position channels stand in place of OFFSET, unless those below the root are all zero in this
  // row: then they can only be meant to add to it.
  bool positions_add(std::span<const double> row) const;
  // Forward kinematics: where each joint is, for one row of the motion.
  std::vector<Vector> pose(std::span<const double> row, bool add_positions) const;
};

using BvhAxes = std::array<BvhRig::Vector, 3>;  // a joint's own x, y and z, in the world

// Turning about the axes as they then stand applies the channels in the order listed.
void turn_axes(BvhAxes& axes, int about, double degrees) {
  const double angle = degrees * std::numbers::pi / 180;
  const double cosine = std::cos(angle);
  const double sine = std::sin(angle);
  auto& first = axes[(about + 1) % 3];
  auto& second = axes[(about + 2) % 3];
  for (int i = 0; i < 3; ++i) {
    const double before = first[i];
    first[i] = cosine * before + sine * second[i];
    second[i] = cosine * second[i] - sine * before;
  }
}

bool BvhRig::positions_add(std::span<const double> row) const {
  bool has_bones = false;
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    for (const auto& channel : joints[joint].channels) {
      if (parents[joint] < 0 || channel.kind != Channel::position) continue;
      if (!(std::abs(row[channel.column]) < 1e-4)) return false;
      has_bones = has_bones || joints[joint].offset[channel.axis] != 0;
    }
  }
  return has_bones;
}

std::vector<BvhRig::Vector> BvhRig::pose(std::span<const double> row, bool add_positions) const {
  constexpr BvhAxes world{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  std::vector<Vector> places(joints.size());
  std::vector<BvhAxes> axes(joints.size());
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    const int parent = parents[joint];
    const BvhAxes& above = parent < 0 ? world : axes[parent];
    Vector bone = joints[joint].offset;
    axes[joint] = above;
    for (const auto& [kind, axis, column] : joints[joint].channels) {
      if (kind == Channel::rotation) turn_axes(axes[joint], axis, row[column]);
      if (kind == Channel::position) bone[axis] = row[column] + (add_positions ? bone[axis] : 0);
    }
    if (parent >= 0) places[joint] = places[parent];
    for (int axis = 0; axis < 3; ++axis) {
      for (int i = 0; i < 3; ++i) places[joint][i] += bone[axis] * above[axis][i];
    }
  }
  return places;
}

// With a point or a comma for its decimal mark.
double bvh_number(std::string_view word, const Lines& lines, std::string_view what) {
  std::string plain(word);
  std::replace(plain.begin(), plain.end(), ',', '.');
  const auto number = number_in(plain);
  if (!number || !std::isfinite(*number)) {
    lines.fail("{} is not a number; expected {}", excerpt(word), what);
  }
  return *number;
}

// Reads up to and including the line `MOTION`.
class RigParser {
 public:
  explicit RigParser(Lines& lines) : lines_(lines) {}

  BvhRig parse() {
    find_start();
    for (auto word = next_word(); word != "motion"; word = next_word()) take(word);
    if (!open_.empty()) lines_.fail("MOTION, though a joint's }} is still to come");
    if (rig_.columns == 0) lines_.fail("no joint has CHANNELS");
    return std::move(rig_);
  }

 private:
  static constexpr int end_site = -1;

  void find_start() {
    while (lines_.next()) {
      rest_ = lines_.line();
      if (has_shape(take_word(rest_), "hierarchy")) return;
    }
    fail("{}: no line says HIERARCHY; expected a BVH file", lines_.file().shown());
  }

  // In lower case. A brace is a word, whatever it touches.
  std::string next_word() {
    while ((rest_ = trimmed(rest_)).empty()) {
      lines_.expect("the rest of the hierarchy, then MOTION");
      rest_ = lines_.line();
    }
    const auto word = rest_.substr(0, std::max<std::size_t>(rest_.find_first_of(" \t{}"), 1));
    rest_.remove_prefix(word.size());
    return lower_case(word);
  }

  void take(const std::string& word) {
    const bool in_joint = !open_.empty() && open_.back() != end_site;
    if (word == "root" && open_.empty()) return open_joint(-1);
    if (word == "joint" && in_joint) return open_joint(open_.back());
    if (word == "channels" && in_joint) return read_channels(rig_.joints[open_.back()]);
    if (word == "offset" && !open_.empty()) return read_offset();
    if (word == "}" && !open_.empty()) return open_.pop_back();
    if (word != "end" || !in_joint) {
      lines_.fail("{} is out of place; expected {}", excerpt(word),
                  open_.empty() ? "ROOT or MOTION" : "OFFSET, CHANNELS, JOINT, End Site or }");
    }
    take_name();
    open_.push_back(end_site);
  }

  // A name runs to its brace or the end of the line, and may hold blanks.
  std::string take_name() {
    const auto name = rest_.substr(0, rest_.find('{'));
    rest_.remove_prefix(name.size());
    if (next_word() != "{") lines_.fail("expected {{ after {}", excerpt(trimmed(name)));
    return std::string(trimmed(name));
  }

  void open_joint(int parent) {
    check_limit(lines_.where(), open_.size() + 1, limits::nesting, "levels of nesting");
    check_limit(lines_.where(), rig_.joints.size() + 1, limits::joints, "joints");
    open_.push_back(static_cast<int>(rig_.joints.size()));
    rig_.names.push_back(take_name());
    rig_.parents.push_back(parent);
    rig_.joints.emplace_back();
  }

  void read_offset() {
    BvhRig::Vector offset{};
    for (double& value : offset) value = bvh_number(next_word(), lines_, "x y z after OFFSET");
    if (open_.back() != end_site) rig_.joints[open_.back()].offset = offset;
  }

  void read_channels(BvhRig::Joint& joint) {
    if (!joint.channels.empty()) lines_.fail("a second CHANNELS for one joint");
    const double count = bvh_number(next_word(), lines_, "the number of channels");
    for (long left = lines_.whole(count, 0, 9, "the number of channels"); left > 0; --left) {
      const auto name = next_word();
      const auto kind = name.substr(1);
      if (name[0] < 'x' || name[0] > 'z' || !is_one_of(kind, "position rotation scale")) {
        lines_.fail("the channel {}; expected one such as Xposition or Zrotation", excerpt(name));
      }
      joint.channels.push_back({kind == "position"   ? BvhRig::Channel::position
                                : kind == "rotation" ? BvhRig::Channel::rotation
                                                     : BvhRig::Channel::scale,
                                name[0] - 'x', rig_.columns++});
    }
  }

  Lines& lines_;
  std::string_view rest_;  // of the line
  std::vector<int> open_;  // the joints whose braces are open
  BvhRig rig_;
};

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
  const BvhRig rig = RigParser(lines).parse();
  const double claimed = bvh_setting(lines, "Frames:");
  if (claimed > limits::frames) {
    lines.fail("{} frames in one recording; the limit is {}", claimed, limits::frames);
  }
  const double step = bvh_setting(lines, "Frame Time:");
  const JointMap map = reading.layouts().by_names(
      told_apart(without_namespace(rig.names), file, sink), 3, file.shown(), rig.parents);
  Clip clip;
  clip.layout = map.layout;
  std::vector<double> row(rig.columns);
  bool add_positions = false;
  while (lines.next()) {
    lines.numbers(row, "one for each channel");
    if (clip.frames == 0) add_positions = rig.positions_add(row);
    if (step >= 1e-6 && step <= 1e3) clip.times.push_back(clip.frames * step);
    const auto places = rig.pose(row, add_positions);
    append_frame(clip, map, file, [&](std::size_t joint, int axis) { return places[joint][axis]; });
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
          .read = read_each_file<read_bvh_file>};
}

}  // namespace skelkern
