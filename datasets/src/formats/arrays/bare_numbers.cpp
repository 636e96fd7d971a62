#include "formats/arrays/bare_numbers.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "codecs/limits.hpp"

namespace skelkern {
namespace {

FlatRow row_of_joints(const BareNumbers& numbers, const LayoutChooser& layouts,
                      std::string_view where) {
  std::string letters;
  for (const auto& value : layouts.given().values) letters += value[0];
  if (letters.empty()) {
    const bool rated =
        numbers.per_joint == 3 && (numbers.rated || third_is_confidence(numbers, layouts.given()));
    letters = rated ? "xyc" : std::string("xyzcs").substr(0, numbers.per_joint);
  }
  if (letters.size() != numbers.per_joint) {
    fail("{}: {} values for each joint, but ‹layout› gives {}", where, numbers.per_joint,
         letters.size());
  }
  const int axes = letters.find('z') == std::string::npos ? 2 : 3;
  const std::size_t joints = numbers.width / numbers.per_joint;
  return row_of_letters(
      numbers.names.size() == joints
          ? layouts.by_names({numbers.names.begin(), numbers.names.end()}, axes, where)
          : layouts.by_count(joints, axes, where),
      letters);
}

FlatRow row_of_values(BareNumbers& numbers, const LayoutChooser& layouts, std::string_view where) {
  const LayoutFile& given = layouts.given();
  if (auto row = layouts.by_width(numbers.width, third_is_confidence(numbers, given))) {
    return std::move(*row);
  }
  if (!given.layout || !given.values.empty() || numbers.width != 6 * given.layout->joints.size()) {
    layouts.fail_for_width(numbers.width, where);
  }
  numbers.people = 2;  // side by side in each row, as NTU's clips are often kept
  numbers.width /= 2;
  numbers.frames_first = true;
  return row_of_letters(layouts.by_count(numbers.width / 3, 3, where), "xyz");
}

}  // namespace

bool third_is_confidence(const BareNumbers& numbers, const LayoutFile& given) {
  constexpr float least_pixels = 20;
  if (numbers.width % 3 != 0) return false;
  float widest = 0;
  float highest = 0;
  std::size_t seen = 0;
  std::size_t nearly_one = 0;
  for (std::size_t at = 0; at < numbers.values.size(); at += 3) {
    const float x = std::abs(numbers.values[at]);
    const float y = std::abs(numbers.values[at + 1]);
    const float third = numbers.values[at + 2];
    if (third < 0) return false;
    if (!(x + y + third <= limits::coordinate)) continue;
    widest = std::max({widest, x, y});
    highest = std::max(highest, third);
    seen += x + y > 0 ? 1 : 0;
    nearly_one += third > 0.9F ? 1 : 0;
  }
  if (highest == 0) return false;
  if (widest > least_pixels) return highest <= 2;
  // MediaPipe's depths are about the hips, so some are negative; its face is nearly always in view.
  constexpr std::size_t pose_width = 33 * 3;
  const bool like_visibility = numbers.width == pose_width && 4 * nearly_one > seen;
  if (given.layout && given.layout->axes == 2) return highest <= 1;
  return highest <= 1 && like_visibility &&
         (!given.layout || given.layout->name == "mediapipe-pose");
}

void BareNumbers::check_limits(std::string_view where) const {
  check_limit(where, frames, limits::frames, "frames in one recording");
  check_limit(where, width / (per_joint > 0 ? per_joint : 4), limits::joints,
              per_joint > 0 ? "joints" : "joints or more");
  check_limit(where, people * frames * width, limits::values, "coordinates in one recording");
}

FlatRow understand_row(BareNumbers& numbers, const LayoutChooser& layouts, std::string_view where) {
  FlatRow row = numbers.per_joint > 0 ? row_of_joints(numbers, layouts, where)
                                      : row_of_values(numbers, layouts, where);
  row.map.space.guessed.x_first = layouts.given().values.empty();
  return row;
}

Clip clip_of_numbers(const BareNumbers& numbers, const FlatRow& row, std::string_view where) {
  Clip clip = bounded_clip(where, row.map.layout, numbers.people, numbers.frames);
  for (int person = 0; person < clip.people; ++person) {
    for (int frame = 0; frame < clip.frames; ++frame) {
      const auto pose =
          numbers.frames_first ? frame * numbers.people + person : person * numbers.frames + frame;
      const auto values = numbers.values.subspan(pose * numbers.width, numbers.width);
      for (std::size_t joint = 0; joint < row.joints.size(); ++joint) {
        const auto& [axes, confidence] = row.joints[joint];
        const int place = row.map.places[joint];
        if (place < 0) continue;
        if (confidence >= 0) clip.confidence(person, frame, place) = values[confidence];
        const auto point = clip.point(person, frame, place);
        for (std::size_t axis = 0; axis < point.size(); ++axis) point[axis] = values[axes[axis]];
      }
    }
  }
  return clip;
}

}  // namespace skelkern
