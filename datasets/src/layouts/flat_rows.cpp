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

// `letters` has one for each value of a joint: x, y, z, c for confidence, or any other to skip.
void pack_joints(FlatRow& row, int& column, std::size_t count, std::string_view letters) {
  for (std::size_t joint = 0; joint < count; ++joint) {
    auto& columns = row.joints.emplace_back();
    for (const char letter : letters) {
      if (letter >= 'x' && letter <= 'z') columns.axes[letter - 'x'] = column;
      if (letter == 'c') columns.confidence = column;
      ++column;
    }
  }
}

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
  return width == joints * 4 ? "xyzc" : "";
}

}  // namespace

std::optional<FlatRow> LayoutChooser::by_width(std::size_t width, bool third_is_confidence) const {
  consulted_ = true;
  std::vector<LayoutFile> sources;
  if (given_.layout) {
    sources = {given_};
  } else if (plain_) {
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
  if (sources.size() != 1 || (width == 150 && !given_.layout && !plain_)) return std::nullopt;
  const Layout& layout = *sources[0].layout;
  const auto letters = value_letters(sources[0], width, third_is_confidence);
  FlatRow row{by_count(layout.joints.size(), letters.find('z') == std::string::npos ? 2 : 3, "")};
  int column = 0;
  if (has_mixed_stride(layout, width)) pack_joints(row, column, pose_joints, "xyzc");
  pack_joints(row, column, layout.joints.size() - row.joints.size(), letters);
  return row;
}

void LayoutChooser::fail_for_width(std::size_t width, std::string_view where) const {
  check_limit(where, width / 4, limits::joints, "joints or more");
  if (given_.layout) {
    const bool several = width % given_.layout->size() == 0 && width / given_.layout->size() > 5;
    fail("{}: {} values a frame do not fit ‹layout={}›, which has {} joints{}", where, width,
         given_.layout->name, given_.layout->size(),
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
