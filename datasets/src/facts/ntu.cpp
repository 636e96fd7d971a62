#include "facts/ntu.hpp"

#include <fmt/core.h>

#include <array>

#include "codecs/text/words.hpp"

namespace skelkern::ntu {
namespace {

// As the data set's authors spell them (Shahroudy et al., CVPR 2016; Liu et al., TPAMI 2019).
// clang-format off
constexpr std::array<std::string_view, 120> action_names{
    "drink water", "eat meal/snack", "brushing teeth", "brushing hair", "drop", "pickup", "throw",
    "sitting down", "standing up (from sitting position)", "clapping", "reading", "writing",
    "tear up paper", "wear jacket", "take off jacket", "wear a shoe", "take off a shoe",
    "wear on glasses", "take off glasses", "put on a hat/cap", "take off a hat/cap", "cheer up",
    "hand waving", "kicking something", "reach into pocket", "hopping (one foot jumping)",
    "jump up", "make a phone call/answer phone", "playing with phone/tablet",
    "typing on a keyboard", "pointing to something with finger", "taking a selfie",
    "check time (from watch)", "rub two hands together", "nod head/bow", "shake head", "wipe face",
    "salute", "put the palms together", "cross hands in front (say stop)", "sneeze/cough",
    "staggering", "falling", "touch head (headache)", "touch chest (stomachache/heart pain)",
    "touch back (backache)", "touch neck (neckache)", "nausea or vomiting condition",
    "use a fan (with hand or paper)/feeling warm", "punching/slapping other person",
    "kicking other person", "pushing other person", "pat on back of other person",
    "point finger at the other person", "hugging other person", "giving something to other person",
    "touch other person's pocket", "handshaking", "walking towards each other",
    "walking apart from each other", "put on headphone", "take off headphone",
    "shoot at the basket", "bounce ball", "tennis bat swing", "juggling table tennis balls",
    "hush (quite)", "flick hair", "thumb up", "thumb down", "make ok sign", "make victory sign",
    "staple book", "counting money", "cutting nails", "cutting paper (using scissors)",
    "snapping fingers", "open bottle", "sniff (smell)", "squat down", "toss a coin", "fold paper",
    "ball up paper", "play magic cube", "apply cream on face", "apply cream on hand back",
    "put on bag", "take off bag", "put something into a bag", "take something out of a bag",
    "open a box", "move heavy objects", "shake fist", "throw up cap/hat", "hands up (both hands)",
    "cross arms", "arm circles", "arm swings", "running on the spot", "butt kicks (kick backward)",
    "cross toe touch", "side kick", "yawn", "stretch oneself", "blow nose",
    "hit other person with something", "wield knife towards other person",
    "knock over other person (hit with body)", "grab other person's stuff",
    "shoot at other person with a gun", "step on foot", "high-five", "cheers and drink",
    "carry something with other person", "take a photo of other person", "follow other person",
    "whisper in other person's ear", "exchange things with other person",
    "support somebody with hand", "finger-guessing game (playing rock-paper-scissors)",
};
// clang-format on

constexpr std::array cross_subject_trainers{1,  2,  4,  5,  8,  9,  13, 14, 15, 16,  17, 18, 19, 25,
                                            27, 28, 31, 34, 35, 38, 45, 46, 47, 49,  50, 52, 53, 54,
                                            55, 56, 57, 58, 59, 70, 74, 78, 80, 81,  82, 83, 84, 85,
                                            86, 89, 91, 92, 93, 94, 95, 97, 98, 100, 103};

}  // namespace

std::optional<Sample> Sample::named(std::string_view text) {
  constexpr std::string_view shape = "s###c###p###r###a###";
  if (!has_shape(text.substr(0, shape.size()), shape)) return std::nullopt;
  const auto field = [&](int place) {
    return static_cast<int>(*number_in(text.substr(4 * place + 1, 3)));
  };
  return Sample{field(0), field(1), field(2), field(3), field(4)};
}

std::string Sample::name() const {
  return fmt::format("S{:03}C{:03}P{:03}R{:03}A{:03}", setup, camera, performer, repetition,
                     action);
}

std::string class_name(int action) {
  if (action < 1 || action > std::ssize(action_names)) return fmt::format("A{:03}", action);
  return std::string(action_names[action - 1]);
}

std::span<const int> training_performers() { return cross_subject_trainers; }

}  // namespace skelkern::ntu
