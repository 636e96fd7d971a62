// The `.pose` files of sign-language research: a header of named components, such as the body and
// each hand, then frames × people × points × axes, and then a confidence for each point.

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/unicode.hpp"
#include "codecs/byte_reader.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/words.hpp"
#include "formats/assembly.hpp"
#include "formats/estimators/whole_body.hpp"
#include "formats/formats.hpp"
#include "layouts/numbered_joints.hpp"

namespace skelkern {
namespace {

struct PoseHeader {
  int version = 0;  // in tenths
  std::size_t axes = 0;
  std::vector<std::string> names{};  // of the points that are read
  std::vector<int> places{};         // of each point: among those, or -1
  std::vector<float> links{};        // pairs of places
};

int pose_version(ByteReader& bytes) {
  const float version = bytes.real();
  for (const int tenths : {1, 2}) {
    if (std::abs(version * 10 - static_cast<float>(tenths)) < 0.01F) return tenths;
  }
  return 0;
}

// Both hands have a WRIST, and a face has only numbers.
std::string pose_point_name(const std::string& component, std::string_view own, std::size_t place,
                            std::size_t count, bool is_first) {
  const auto has = [&](std::string_view word) { return component.find(word) != std::string::npos; };
  if (has("hand") && (has("left") || has("right"))) {
    return fmt::format("{}_hand_{}", has("left") ? "left" : "right",
                       count == hand_joints ? std::to_string(place) : std::string(own));
  }
  if (has("face")) return fmt::format("face_{}", number_in(own) ? own : std::to_string(place));
  return is_first ? std::string(own) : fmt::format("{}_{}", component, own);
}

void read_pose_component(ByteReader& bytes, PoseHeader& header, const std::string& shown) {
  const auto text = [&] {
    const auto letters = bytes.take(bytes.whole(2));
    if (!is_utf8(letters)) fail("{}: a name in the header is not UTF-8", shown);
    return letters;
  };
  const auto component = letters_of(text());
  const auto values = text();
  if (values.size() < 3 || values.size() > 4)
    fail("{}: a component's points have the values {}; expected XYC or XYZC", shown,
         excerpt(values));
  header.axes = std::max(header.axes, values.size() - 1);
  const std::size_t points = bytes.whole(2);
  const std::size_t limbs = bytes.whole(2);
  const std::size_t colours = bytes.whole(2);
  check_limit(shown, header.places.size() + points, limits::joints, "joints");
  const std::size_t first = header.names.size();
  // MediaPipe's body comes a second time, in metres.
  const bool is_copy = first > 0 && component.find("world") != std::string::npos;
  for (std::size_t point = 0; point < points; ++point) {
    const auto own = text();
    header.places.push_back(is_copy ? -1 : static_cast<int>(header.names.size()));
    if (!is_copy)
      header.names.push_back(pose_point_name(component, own, point, points, first == 0));
  }
  for (std::size_t end = 0; end < 2 * limbs; ++end) {
    const std::size_t point = bytes.whole(2);
    if (!is_copy) header.links.push_back(point < points ? static_cast<float>(first + point) : -1);
  }
  bytes.take(6 * colours);
}

PoseHeader read_pose_header(ByteReader& bytes, const std::string& shown) {
  const auto start = bytes.rest().substr(0, 4);
  PoseHeader header{pose_version(bytes)};
  if (header.version == 0) {
    fail("{}: it starts with {}; expected a .pose file of version 0.1 or 0.2", shown,
         excerpt(start));
  }
  bytes.take(6);  // the picture's width, height and depth
  for (std::size_t left = bytes.whole(2); left > 0; --left)
    read_pose_component(bytes, header, shown);
  return header;
}

JointMap pose_joints_of(const PoseHeader& header, const InputFile& file, const Reading& reading,
                        Sink& sink) {
  const auto axes = static_cast<int>(header.axes);
  if (header.names.empty()) fail("{}: no joints", file.shown());
  const auto names = told_apart(with_parts_named(header.names), file, sink);
  return reading.layouts().by_names(names, axes, file.shown(),
                                    recognise_names(names, axes)
                                        ? std::vector<int>()
                                        : parents_along_links(header.links, names.size()));
}

void read_pose_file(const InputFile& file, const Reading& reading, Sink& sink) {
  const std::string shown = file.shown();
  ByteReader bytes(file.bytes, shown, "header");
  const PoseHeader header = read_pose_header(bytes, shown);
  const JointMap map = pose_joints_of(header, file, reading, sink);
  const bool is_old = header.version == 1;
  const double rate = is_old ? static_cast<float>(bytes.whole(2)) : bytes.real();
  const std::size_t stated = bytes.whole(is_old ? 2 : 4);
  const std::size_t people = bytes.whole(2);
  if (people == 0 || bytes.rest().empty()) fail<StrayFile>("{}: no body in any frame", shown);
  const std::size_t poses_bytes = people * header.places.size() * sizeof(float);
  const std::size_t frames = bytes.rest().size() / (poses_bytes * (header.axes + 1));
  // The 16 bits of version 0.1 overflow in a long video.
  if (frames * poses_bytes * (header.axes + 1) != bytes.rest().size() ||
      (is_old ? frames % 65536 : frames) != stated) {
    fail(
        "{}: the header gives {} frames, but there are {} bytes, or {} frames. The file may be cut "
        "off",
        shown, stated, bytes.rest().size(), frames);
  }
  check_recording(shown, *map.layout, people, frames, file.bytes.size());
  Clip clip = bounded_clip(shown, map.layout, people, frames);
  ByteReader coordinates(bytes.take(frames * poses_bytes * header.axes), shown, "frames");
  for (int pose = 0; pose < clip.frames * clip.people; ++pose) {
    for (const int place : header.places) {
      std::array<float, 3> point{};
      for (std::size_t axis = 0; axis < header.axes; ++axis) point[axis] = coordinates.real();
      const float confidence = bytes.real();
      if (place < 0 || map.places[place] < 0 || confidence == 0) continue;
      const int person = pose % clip.people;
      const int frame = pose / clip.people;
      std::copy_n(point.begin(), header.axes, clip.point(person, frame, map.places[place]).begin());
      clip.confidence(person, frame, map.places[place]) = confidence;
    }
  }
  set_steady_times(clip, rate);
  deliver_clip(std::move(clip), map, {.usual_up = "-y", .confidences = Confidences::meant}, reading,
               sink);
}

bool resembles_pose(std::string_view head) {
  ByteReader bytes(head, "", "header");
  return head.size() > 16 && pose_version(bytes) != 0;
}

}  // namespace

Format pose_format() {
  return {.name = "pose",
          .claims = [](std::string_view name) { return name.ends_with(".pose"); },
          .resembles = resembles_pose,
          .read = read_each_file<read_pose_file>,
          .yields = true};
}

}  // namespace skelkern
