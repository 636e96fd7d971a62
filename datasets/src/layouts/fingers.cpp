#include "layouts/fingers.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <tuple>

#include "codecs/text/words.hpp"
#include "skelkern/layout.hpp"

namespace skelkern {
namespace {

constexpr std::array<std::string_view, 5> finger_words{"thumb", "index fore pointer", "middle mid",
                                                       "ring", "pinky pinkie little small baby"};

// From the wrist outwards.
constexpr std::array<std::string_view, 5> place_words{
    "cmc metacarpal meta", "mcp mp knuckle knuckles proximal prox base root a",
    "pip ip intermediate medial middle mid b", "dip distal dist c", "tip end nub d"};

struct FingerJoint {
  std::string side{};
  std::size_t finger = 0;
  std::tuple<bool, int, int> rank{};  // whether it is the tip; its number; its place by its words
};

std::string name_of_finger(std::size_t finger) {
  return std::string(finger_words[finger].substr(0, finger_words[finger].find(' ')));
}

// Splits `lindexfingertip` as a name with separators would be.
std::vector<std::string> words_of_joint(const std::string& canonical) {
  std::string name = canonical;
  for (const std::string_view word :
       {"thumb", "index", "middle", "pinky", "little", "finger", "hand"}) {
    const std::size_t at = name.find(word);
    if (at != std::string::npos) name.insert(at + word.size(), "_").insert(at, "_");
  }
  std::vector<std::string> words;
  for (const auto word : split(name, '_')) {
    const std::size_t initial = std::string_view("timrp").find(word.substr(0, 1));
    if (word.size() == 4 && initial != std::string::npos &&
        is_one_of(word.substr(1), "mcp pip dip tip")) {
      words.insert(words.end(), {name_of_finger(initial), std::string(word.substr(1))});  // `imcp`
    } else if (is_one_of(word, "lring rring")) {
      words.insert(words.end(), {std::string(word.substr(0, 1)), "ring"});
    } else if (!word.empty()) {
      words.emplace_back(word);
    }
  }
  return words;
}

// In `Finger12` the first digit counts the fingers, and the second the joints.
std::vector<std::string> with_finger_named(std::vector<std::string> words) {
  const auto finger = std::ranges::find(words, "finger");
  const auto is_a_name = [](const std::string& word) {
    return std::ranges::any_of(finger_words,
                               [&](std::string_view list) { return is_one_of(word, list); });
  };
  if (words.end() - finger < 2 || std::ranges::any_of(words, is_a_name) || finger[1][0] < '0' ||
      finger[1][0] > '5')
    return words;
  const std::string name = name_of_finger((finger[1][0] - '0') % finger_words.size());
  finger[1][0] = '0';
  words.insert(finger, name);
  return words;
}

std::optional<FingerJoint> finger_joint(const std::string& name) {
  const auto words = with_finger_named(words_of_joint(canonical_joint_name(name)));
  const auto any_of = [&](std::string_view list) {
    return std::ranges::find_if(words, [&](const auto& word) { return is_one_of(word, list); });
  };
  if (any_of("foot toe toes") != words.end()) return std::nullopt;
  FingerJoint joint{.side = any_of("left l") != words.end()    ? "_left"
                            : any_of("right r") != words.end() ? "_right"
                                                               : ""};
  auto finger_word = words.end();
  for (std::size_t finger = 0; finger < finger_words.size(); ++finger) {
    if (any_of(finger_words[finger]) >= finger_word) continue;
    finger_word = any_of(finger_words[finger]);
    joint.finger = finger;
  }
  if (finger_word == words.end()) return std::nullopt;
  auto& [tip, number, place] = joint.rank;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const auto holds = [&](std::string_view list) { return is_one_of(*word, list); };
    const auto* placed = std::ranges::find_if(place_words, holds);
    if (word == finger_word) continue;
    if (number_in(*word)) {
      if (word > finger_word) number = static_cast<int>(std::min(*number_in(*word), 1e6));
    } else if (*word == "end" && place > 0 && !tip) {
      ++place;  // of that bone
    } else if (placed != place_words.end()) {
      place = 2 * static_cast<int>(placed - place_words.begin()) + 2;
      tip = placed == &place_words.back();
    } else if (is_one_of(*finger_word, "fore middle mid small") &&
               any_of("hand finger") == words.end() && !holds("left right l r joint start")) {
      return std::nullopt;  // `fore_arm`, `mid_hip`, `spine_middle`
    }
  }
  return joint;
}

}  // namespace

std::vector<NamedFingers> fingers_by_name(const std::vector<std::string>& joints) {
  constexpr std::size_t fewest_fingers = 3;
  std::map<std::string, std::map<std::size_t, std::multimap<std::tuple<bool, int, int>, int>>>
      sides;
  for (int joint = 0; joint < std::ssize(joints); ++joint) {
    if (const auto found = finger_joint(joints[joint]))
      sides[found->side][found->finger].emplace(found->rank, joint);
  }
  std::vector<NamedFingers> hands;
  for (const auto& [side, fingers] : sides) {
    NamedFingers hand{side};
    bool jointed = false;
    for (const auto& finger : fingers) {
      auto& chain = hand.fingers.emplace_back();
      for (const auto& ranked : finger.second) chain.push_back(ranked.second);
      jointed = jointed || chain.size() > 1;
    }
    // MediaPipe's pose has three points on each hand.
    if (hand.fingers.size() >= fewest_fingers + (jointed ? 0 : 1)) hands.push_back(std::move(hand));
  }
  return hands;
}

}  // namespace skelkern
