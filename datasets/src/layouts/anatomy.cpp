#include "layouts/anatomy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "base/places.hpp"
#include "codecs/text/words.hpp"
#include "layouts/fingers.hpp"
#include "layouts/numbered_joints.hpp"

namespace skelkern {
namespace {

// The first word of each row stands for the others, which are written without separators.
constexpr std::array<std::string_view, 15> joint_synonyms{
    "pelvis hipcenter centerhip chip midhip hipmid hips spinebase root sacrum",
    "spine spinemid midspine spinemiddle spinenavel spinenaval navel torso belly abdomen",
    "chest shouldercenter centershoulder spineshoulder spinechest thorax midshoulder",
    "neck neckbase",
    "headtop tophead",
    "clavicle collar",
    "shoulder upperarm uparm",
    "elbow forearm lowerarm",
    "hip upleg upperleg thigh",
    "knee lowerleg shin calf",
    "bigtoe toebase",
    "handwrist palmbase handroot handbase wristhand wristroot handwristroot",
    "pinky pinky1",
    "index index1",
    "nose snout",
};

// For each joint, the joints that it may hang from, the nearest first.
constexpr std::array<std::string_view, 22> joint_parents{
    "spine pelvis",
    "chest spine pelvis",
    "neck chest spine pelvis",
    "head neck chest spine",
    "headtop head neck chest",
    "nose head neck chest",
    "eye nose head",
    "ear eye head nose",
    "clavicle chest neck spine",
    "shoulder clavicle chest neck spine hip",
    "elbow shoulder",
    "wrist elbow shoulder",
    "hand wrist elbow shoulder",
    "handwrist wrist hand elbow shoulder",
    "palm handwrist wrist hand elbow",
    "hip pelvis spine chest neck",
    "knee hip pelvis",
    "ankle knee hip",
    "foot ankle knee hip",
    "heel ankle",
    "bigtoe ankle foot",
    "smalltoe ankle foot",
};

std::string_view side_of(std::string_view name) {
  return name.ends_with("_left") ? "_left" : name.ends_with("_right") ? "_right" : "";
}

// Trackers' enumerations and parts, as in `PoseLandmark.NOSE`, `0_nose` or `left_hand_thumb_tip`.
std::string_view without_tracker_words(std::string_view part) {
  std::string_view prefixes = "k4abt pose handlandmark landmark jointtype joint keypoint kpt kp";
  for (auto word = take_word(prefixes); !word.empty(); word = take_word(prefixes)) {
    if (part.size() > word.size() && part.starts_with(word) && part[word.size()] > '9')
      part.remove_prefix(word.size());
  }
  if (const auto letter = part.find_first_not_of("0123456789"); letter != std::string_view::npos)
    part.remove_prefix(letter);
  for (const auto* finger : {"handthumb", "handindex", "handmiddle", "handring", "handpinky"}) {
    if (part.starts_with(finger)) part.remove_prefix(std::string_view("hand").size());
  }
  return part;
}

// A layout's joints by their anatomical names.
class BodyParts {
 public:
  explicit BodyParts(const std::vector<std::string>& joints) {
    for (int joint = 0; joint < std::ssize(joints); ++joint)
      places_.emplace(anatomical_name(joints[joint]), joint);
    // An animation rig names bones: its `LeftArm` starts at the shoulder.
    for (const std::string side : {"_left", "_right"}) {
      if (find("arm" + side) >= 0) places_["shoulder" + side] = find("arm" + side);
      if (find("leg" + side) >= 0) places_.emplace("knee" + side, find("leg" + side));
    }
  }

  int find(const std::string& name) const {
    const auto found = places_.find(name);
    return found == places_.end() ? -1 : found->second;
  }

  // The first of the parts that is there: one joint, or with a `*` a left and a right one.
  std::vector<int> first_of(std::string_view parts) const {
    for (const auto part : split(parts, ' ')) {
      const std::string name(part.substr(0, part.find('*')));
      const auto joints = part.ends_with('*')
                              ? std::vector{find(name + "_left"), find(name + "_right")}
                              : std::vector{find(name)};
      if (std::ranges::min(joints) >= 0) return joints;
    }
    return {};
  }

 private:
  std::map<std::string, int> places_;
};

std::vector<int> inferred_parents(const Layout& layout, const BodyParts& parts) {
  std::vector<int> parents(layout.joints.size(), -1);
  for (auto row : joint_parents) {
    const std::string child(take_word(row));
    for (const std::string side : {"", "_left", "_right"}) {
      const int joint = parts.find(child + side);
      if (joint < 0) continue;
      for (const auto word : split(trimmed(row), ' ')) {
        if (parents[joint] >= 0) break;
        const int same_side = parts.find(std::string(word) + side);
        parents[joint] = same_side >= 0 ? same_side : parts.find(std::string(word));
      }
    }
  }
  return parents;
}

void hang_fingers(const NamedFingers& hand, const BodyParts& parts, std::vector<int>& parents) {
  const auto root =
      parts.first_of(fmt::format("handwrist{0} hand{0} wrist{0} palm{0} wrist", hand.side));
  for (const auto& finger : hand.fingers) {
    int parent = root.empty() ? -1 : root.front();
    for (const int joint : finger) parents[joint] = std::exchange(parent, joint);
  }
}

// Unlike make_layout(), it sees the sides in `lhand` and `rindex2`. Empty if a joint has no twin.
std::vector<int> twins_with_hands(const std::vector<std::string>& joints,
                                  const std::vector<NamedFingers>& hands) {
  auto names = each_of(joints, anatomical_name);
  for (const NamedFingers& hand : hands) {
    int number = 0;
    for (const auto& finger : hand.fingers) {
      for (const int joint : finger) names[joint] = fmt::format("finger {}{}", number++, hand.side);
    }
  }
  std::vector<int> twins;
  for (const std::string& name : names) {
    const auto side = side_of(name);
    const std::string other =
        name.substr(0, name.size() - side.size()) + (side == "_left" ? "_right" : "_left");
    if (!side.empty() &&
        (std::ranges::count(names, other) != 1 || std::ranges::count(names, name) != 1))
      return {};
    twins.push_back(static_cast<int>(
        side.empty() ? std::ssize(twins) : std::ranges::find(names, other) - names.begin()));
  }
  return twins;
}

}  // namespace

std::string anatomical_name(std::string_view joint) {
  static const auto synonyms = [] {
    std::map<std::string, std::string_view, std::less<>> all;
    for (auto row : joint_synonyms) {
      const auto chosen = take_word(row);
      for (const auto word : split(trimmed(row), ' ')) all.emplace(word, chosen);
    }
    return all;
  }();
  const std::string canonical = canonical_joint_name(joint.substr(joint.rfind(':') + 1));
  auto side = side_of(canonical);
  std::string part = letters_of(canonical.substr(0, canonical.size() - side.size()));
  for (const auto& [spelling, usual] :
       {std::pair<std::string_view, std::string_view>{"centre", "center"},
        {"mixamorig", ""},
        {"finger", ""},
        {"little", "pinky"}}) {
    const auto at = part.find(spelling);
    if (at != std::string::npos && part != spelling) part.replace(at, spelling.size(), usual);
  }
  part.erase(0, part.size() - without_tracker_words(part).size());
  if (side.empty() && (part.starts_with('l') || part.starts_with('r')) &&
      is_one_of(part.substr(1),
                "eye ear shoulder elbow wrist hand hip knee ankle heel foot bigtoe smalltoe")) {
    side = part[0] == 'l' ? "_left" : "_right";  // `rshoulder` shows no words
    part.erase(0, 1);
  }
  if (part == "hip" && side.empty()) return "pelvis";
  if (const auto found = synonyms.find(part); found != synonyms.end()) part = found->second;
  return part.append(side);
}

std::vector<std::vector<int>> body_levels(const Layout& layout) {
  const BodyParts parts(layout.joints);
  std::vector<std::vector<int>> levels;
  for (const auto* level :
       {"ankle* foot*", "knee*", "hip* pelvis", "shoulder* chest neck", "head ear* eye* nose"}) {
    if (auto joints = parts.first_of(level); !joints.empty()) levels.push_back(std::move(joints));
  }
  return levels;
}

Layout with_inferred_roles(Layout layout) {
  const auto names = with_parts_named(layout.joints);
  const BodyParts parts(names);
  const auto hands = layout.parents.empty() ? fingers_by_name(names) : std::vector<NamedFingers>();
  if (layout.parents.empty()) layout.parents = inferred_parents(layout, parts);
  for (const NamedFingers& hand : hands) hang_fingers(hand, parts, layout.parents);
  if (layout.mirror.empty() && hands.size() > 1) layout.mirror = twins_with_hands(names, hands);
  // Who tracks fingers and no legs has the camera close, and the hips at its edge.
  if (layout.centre.empty() && !hands.empty() && parts.first_of("knee* ankle*").empty())
    layout.centre = parts.first_of("chest neck shoulder*");
  if (layout.centre.empty())
    layout.centre = parts.first_of("pelvis hip* spine chest shoulder* neck wrist");
  if (layout.centre.empty()) {  // the centroid serves for any creature
    layout.centre.resize(layout.joints.size());
    std::iota(layout.centre.begin(), layout.centre.end(), 0);
  }
  if (layout.left.empty() && layout.right.empty()) {
    for (const auto* part : {"hip*", "shoulder*"}) {
      const auto pair = parts.first_of(part);
      if (pair.empty()) continue;
      layout.left.push_back(pair[0]);
      layout.right.push_back(pair[1]);
    }
  }
  if (layout.limbs.empty()) {
    for (const auto* part : {"elbow*", "hand* wrist*", "knee*", "foot* ankle*"}) {
      for (const int joint : parts.first_of(part)) layout.limbs.push_back(joint);
    }
    for (const NamedFingers& hand : hands) {
      for (const auto& finger : hand.fingers) layout.limbs.push_back(finger.back());
    }
    std::sort(layout.limbs.begin(), layout.limbs.end());
  }
  return layout;
}

}  // namespace skelkern
