#include "synth/action.hpp"

namespace skelkern::synth {
namespace {

void shake_hands(Pose& pose, Beat beat) {
  pose[hand] = beat.reach({-0.16, -0.3F + 0.04F * beat.cycle(3), 0.38});
  pose[hips] = pitch(6 * beat.held());
}

void high_five(Pose& pose, Beat beat) {
  pose[hand] =
      beat.along({hanging, {0.08, 0.12, 0.15}, {-0.14, 0.32, 0.38}, {0, -0.1, 0.3}, hanging});
}

void hand_over(Pose& pose, Beat beat) {
  pose[hand] = mix(hanging, {-0.12, -0.24, 0.44}, beat.pulse(0, 0.45, 0.85));
}

void receive(Pose& pose, Beat beat) {
  const Vec3 place = mix(Vec3{-0.12, -0.26, 0.42}, {-0.1, -0.26, 0.2}, beat.rise(0.55, 0.9));
  pose[hand] = mix(hanging, place, beat.rise(0.2, 0.5));
}

void hug(Pose& pose, Beat beat) {
  const float close = beat.held();
  const float wrap = beat.pulse(0.15, 0.5, 0.85);
  pose[hand] = beat.reach({0.25F - 0.3F * wrap, 0, 0.4});
  pose[other_hand] = beat.reach({0.25F - 0.3F * wrap, -0.2, 0.38});
  pose[travel].z = 0.3F * close;
  pose[leg] = 4 * close * (1 - close) * Vec3{22, 0, 25};
}

void shove(Pose& pose, Beat beat) {
  pose[hand] = pose[other_hand] =
      beat.along({hanging, {0, -0.15, 0.22}, {0, -0.04, 0.54}, {0, -0.25, 0.35}, hanging});
  pose[hips] = pitch(14 * beat.pulse(0.2, 0.5, 0.9));
}

void strike(Pose& pose, Beat beat) {
  pose[hand] =
      beat.along({hanging, {0.08, -0.02, 0.12}, {-0.14, 0.1, 0.53}, {0, -0.2, 0.25}, hanging});
  pose[other_hand] = beat.reach({-0.03, -0.15, 0.2});
  pose[chest] = yaw(-25 * beat.pulse(0.25, 0.5, 0.85));
}

void kick_at(Pose& pose, Beat beat) {
  pose[leg] = beat.along({{}, {35, 0, 75}, {66, 0, 8}, {25, 0, 40}, {}});
  pose[hips] = pitch(-12 * beat.pulse(0.1, 0.5, 0.9));
}

void recoil(Pose& pose, Beat beat) {
  const float shock = beat.pulse(0.42, 0.62, 1);
  pose[chest] = pose[head] = pitch(-14 * shock);
  pose[travel].z = -0.35F * beat.rise(0.45, 0.85);
  pose[leg] = shock * Vec3{-18, 0, 20};
  pose[hand] = pose[other_hand] = mix(hanging, {0.1, -0.3, 0.25}, shock);
}

void approach(Pose& pose, Beat beat) {
  stride(pose, beat, 3, 0.9);
  pose[travel].z = beat.rise(0, 1);
}

void leave(Pose& pose, Beat beat) {
  stride(pose, beat, 3, 0.9);
  pose[hips] = yaw(180 * beat.rise(0, 0.35));
  pose[travel].z = -beat.rise(0.15, 1);
}

constexpr Action pairs[] = {
    {"shake-hands", 1.2, shake_hands, nullptr, shake_hands, 0.95},
    {"hand-over", 1.1, hand_over, nullptr, receive, 1},
    {"shove", 0.85, shove, nullptr, recoil, 0.8},
    {"strike", 0.8, strike, nullptr, recoil, 0.8},
    {"hug", 1.3, hug, nullptr, hug, 0.95},
    {"high-five", 0.8, high_five, nullptr, high_five, 0.85},
    {"kick-at", 0.85, kick_at, nullptr, recoil, 1},
    {"approach", 1.1, approach, nullptr, approach, 2.6},
    {"part", 1.1, leave, nullptr, leave, 0.7},
};

}  // namespace

std::span<const Action> paired_actions() { return pairs; }

}  // namespace skelkern::synth
