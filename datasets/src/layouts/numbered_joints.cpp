#include "layouts/numbered_joints.hpp"

#include <algorithm>

#include "codecs/text/words.hpp"
#include "skelkern/known_layouts.hpp"

namespace skelkern {
namespace {

struct PartAndNumber {
  std::string part{};
  int number = -1;
};

// `left_hand_landmark_4` gives `handleft` and 4. Words that only mean "joint" are dropped.
PartAndNumber part_and_number(const std::string& name) {
  PartAndNumber found;
  const auto canonical = canonical_joint_name(name);
  for (const auto word : split(canonical, '_')) {
    const bool is_number = !word.empty() && word.size() <= 6 &&
                           word.find_first_not_of("0123456789") == std::string_view::npos;
    if (is_number && found.number >= 0) return {};
    if (is_number) {
      found.number = std::stoi(std::string(word));
    } else if (!is_one_of(word,
                          "landmark landmarks lm joint joints keypoint keypoints key kp kpt point "
                          "pt world")) {
      found.part += word;
    }
  }
  return found;
}

}  // namespace

std::optional<NumberedJoints> as_numbered(const std::vector<std::string>& names) {
  NumberedJoints numbered;
  const auto first = part_and_number(names.front());
  if (!first.part.empty() && !is_one_of(first.part, "l j p k pose hand body")) return std::nullopt;
  for (const auto& name : names) {
    const auto [part, number] = part_and_number(name);
    if (number < 0 || part != first.part) return std::nullopt;
    numbered.numbers.push_back(number);
  }
  numbered.prefix = letters_of(names.front().substr(0, names.front().find_first_of("0123456789")));
  return numbered;
}

std::vector<std::string> with_parts_named(std::vector<std::string> names) {
  std::vector<PartAndNumber> parts;
  int lowest = 1;
  for (const auto& name : names) {
    parts.push_back(part_and_number(name));
    if (parts.back().number == 0) lowest = 0;
  }
  if (std::none_of(parts.begin(), parts.end(), [](const PartAndNumber& found) {
        return found.number == 20 || found.number == 32;
      })) {
    return names;  // too few for a hand or a pose
  }
  const auto layout = builtin_layout("mediapipe-pose-hands");
  const auto& joints = layout->joints;
  constexpr int pose = 33;
  constexpr int hand = 21;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto& part = parts[i].part;
    const int place = parts[i].number - lowest;
    if (place < 0) continue;
    if (part == "pose" && place < pose) names[i] = joints[place];
    if (part == "face") names[i] = "face_" + std::to_string(place);
    if (place >= hand) continue;
    if (is_one_of(part, "handleft left lh l hleft")) names[i] = joints[pose + place];
    if (is_one_of(part, "handright right rh r hright")) names[i] = joints[pose + hand + place];
  }
  return names;
}

}  // namespace skelkern
