// The part of LayoutChooser that unpacks rows of bare numbers.

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/limits.hpp"
#include "layouts/catalogue.hpp"
#include "layouts/chooser.hpp"

namespace skelkern {
namespace {

constexpr std::size_t pose_joints = 33;

// Where pose comes with hands or face, only the pose has a fourth value.
bool has_mixed_stride(const Layout& layout, std::size_t width) {
  return (layout.name.starts_with("mediapipe-pose-") ||
          layout.name.starts_with("mediapipe-holistic")) &&
         width == layout.joints.size() * 3 + pose_joints;
}

std::string value_letters(const LayoutFile& source, std::size_t width, bool third_is_confidence) {
  const std::size_t joints = source.layout->joints.size();
  std::string letters;
  for (const auto& value : source.values) letters += value[0];
  if (!letters.empty()) return width == joints * letters.size() ? letters : "";
  if (width == joints * 2) return "xy";
  if (width == joints * 3) return third_is_confidence ? "xyc" : "xyz";
  if (has_mixed_stride(*source.layout, width)) return "xyz";
  if (width == joints * 5 && may_have_presence(joints)) return "xyzcs";
  return width == joints * 4 ? "xyzc" : "";
}

}  // namespace

FlatRow row_of_letters(JointMap map, std::string_view letters, std::size_t rated) {
  FlatRow row{std::move(map)};
  row.joints.resize(row.map.places.size());
  int column = 0;
  for (std::size_t joint = 0; joint < row.joints.size(); ++joint) {
    for (const char letter : joint < rated ? "xyzc" : letters) {
      if (letter >= 'x' && letter <= 'z') row.joints[joint].axes[letter - 'x'] = column;
      if (letter == 'c') row.joints[joint].confidence = column;
      ++column;
    }
  }
  return row;
}

std::optional<FlatRow> LayoutChooser::by_width(std::size_t width, bool third_is_confidence) const {
  consulted_ = true;
  std::vector<LayoutFile> sources;
  if (given().layout) {
    sources = {given()};
  } else if (option_.plain) {
    if (width == 0 || width % 3 != 0 || width / 3 > limits::joints) return std::nullopt;
    sources = {{by_count(width / 3, 3, "").layout}};
  } else {
    for (const auto& known : known_layouts()) {
      if (known.told_by_count) sources.push_back({known.layout, known.space});
    }
    third_is_confidence = false;  // MediaPipe always has z before its visibility
  }
  std::erase_if(sources, [&](const LayoutFile& source) {
    return value_letters(source, width, third_is_confidence).empty();
  });
  // 150 values are as likely to be two Kinect bodies as 75 joints in 2-D.
  if (sources.size() != 1 || (width == 150 && !given().layout && !option_.plain))
    return std::nullopt;
  const Layout& layout = *sources[0].layout;
  const auto letters = value_letters(sources[0], width, third_is_confidence);
  const int axes = letters.find('z') == std::string::npos ? 2 : 3;
  return row_of_letters(by_count(layout.joints.size(), axes, ""), letters,
                        has_mixed_stride(layout, width) ? pose_joints : 0);
}

void LayoutChooser::fail_for_width(std::size_t width, std::string_view where) const {
  check_limit(where, width / 4, limits::joints, "joints or more");
  if (given().layout) {
    const bool several = width % given().layout->size() == 0 && width / given().layout->size() > 5;
    fail("{}: {} values a frame do not fit ‹layout={}›, which has {} joints{}", where, width,
         given().layout->name, given().layout->size(),
         several ? "; if a table's row holds a whole clip, give ‹frames_per_row=N›" : "");
  }
  std::vector<std::string> fitting;
  for (const auto& known : known_layouts()) {
    const std::size_t joints = known.layout->joints.size();
    // One more value may be a time or a frame number.
    if (width % joints <= 1 && width / joints >= 2 && width / joints <= 4)
      fitting.push_back(known.layout->name);
  }
  fail(
      "{}: {} values a frame with no names{}; say what they are with ‹layout› (a name, a TOML "
      "file, or plain for x y z of each joint)",
      where, width,
      fitting.empty() ? "" : " could be " + joined(fitting) + " or some other skeleton");
}

}  // namespace skelkern
