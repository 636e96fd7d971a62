#include "synth/action.hpp"

namespace skelkern::synth {
namespace {

void wave(Pose& pose, Beat beat) {
  pose[hand] = beat.reach({0.2F + 0.12F * beat.cycle(3), 0.22, 0.16});
}

void drink(Pose& pose, Beat beat) {
  const float sip = beat.pulse(0.25, 0.55, 0.8);
  pose[hand] = beat.reach({-0.1, 0.03F + 0.08F * sip, 0.2});
  pose[head] = pitch(-14 * sip);
}

void answer_phone(Pose& pose, Beat beat) {
  pose[hand] = beat.reach({-0.02, 0.11, 0.12});
  pose[head] = roll(8 * beat.held());
}

void clap(Pose& pose, Beat beat) {
  pose[hand] = pose[other_hand] = beat.reach({-0.07F + 0.09F * beat.cycle(4), -0.14, 0.3});
}

// `depth` is 0 when standing and 1 on the chair.
void sit(Pose& pose, float depth) {
  pose[leg] = pose[other_leg] = depth * Vec3{85, 4, 88};
  pose[travel].z = -0.41F * std::sin(85 * degree * depth);
  pose[hips] = pitch(130 * depth * (1 - depth) + 5 * depth);
  pose[hand] = pose[other_hand] = mix(hanging, {-0.02, -0.38, 0.27}, ease(2 * depth));
}

void sit_down(Pose& pose, Beat beat) { sit(pose, beat.rise(0.05, 0.9)); }
void stand_up(Pose& pose, Beat beat) { sit(pose, 1 - beat.rise(0.1, 0.95)); }

void walk(Pose& pose, Beat beat) {
  stride(pose, beat, 3, 1);
  pose[travel].z = 1.3F * beat.rise(-0.05, 1.05) - 0.65F;
}

void punch(Pose& pose, Beat beat) {
  pose[hand] = beat.along(
      {hanging, {0, -0.15, 0.2}, {0.03, -0.03, 0.12}, {-0.1, 0, 0.55}, {0, -0.18, 0.25}, hanging});
  pose[chest] = yaw(12 * beat.pulse(0.1, 0.4, 0.55) - 22 * beat.pulse(0.4, 0.6, 0.9));
}

void throw_ball(Pose& pose, Beat beat) {
  pose[hand] = beat.along(
      {hanging, {0.1, -0.05, 0.2}, {0.13, 0.2, 0}, {0, 0.14, 0.48}, {-0.08, -0.3, 0.36}, hanging});
  pose[chest] = yaw(20 * beat.pulse(0.1, 0.4, 0.6) - 18 * beat.pulse(0.4, 0.7, 1)) +
                pitch(8 * beat.pulse(0.4, 0.7, 1));
}

void kick(Pose& pose, Beat beat) {
  pose[leg] = beat.along({{}, {-12, 0, 35}, {45, 0, 75}, {68, 0, 8}, {25, 0, 35}, {}});
  pose[hips] = pitch(-10 * beat.pulse(0.2, 0.6, 1));
  pose[other_hand] = mix(hanging, {0.12, -0.38, 0.25}, beat.pulse(0.1, 0.6, 1));
}

void pick_up(Pose& pose, Beat beat) {
  const float depth = beat.pulse(0, 0.5, 1);
  pose[hips] = pitch(58 * depth);
  pose[chest] = pitch(22 * depth);
  pose[leg] = pose[other_leg] = depth * Vec3{42, 4, 55};
  pose[travel].z = -0.2F * depth;
  pose[hand] = mix(hanging, {-0.03, -0.1, 0.53}, depth);
  pose[other_hand] = mix(hanging, {0.03, -0.35, 0.3}, depth);
}

void bow(Pose& pose, Beat beat) {
  const float depth = beat.pulse(0, 0.5, 1);
  pose[hips] = pitch(42 * depth);
  pose[chest] = pose[head] = pitch(16 * depth);
  pose[leg] = pose[other_leg] = depth * Vec3{12, 0, 8};
  pose[travel].z = -0.12F * depth;
  pose[hand] = pose[other_hand] = mix(hanging, {0.02, -0.47, 0.2}, depth);
}

void point(Pose& pose, Beat beat) { pose[hand] = beat.reach({0.05, 0.03, 0.54}); }
void salute(Pose& pose, Beat beat) { pose[hand] = beat.reach({0.03, 0.22, 0.14}); }

void check_watch(Pose& pose, Beat beat) {
  pose[other_hand] = beat.reach({-0.17, -0.08, 0.28});
  pose[head] = pitch(22 * beat.held());
}

void push(Pose& pose, Beat beat) {
  pose[hand] = pose[other_hand] =
      beat.along({hanging, {0.02, -0.12, 0.18}, {0, -0.04, 0.53}, {0, -0.15, 0.42}, hanging});
  pose[hips] = pitch(9 * beat.pulse(0.2, 0.55, 0.95));
}

void jump(Pose& pose, Beat beat) {
  const float crouch = beat.pulse(0, 0.28, 0.45) + 0.7F * beat.pulse(0.62, 0.76, 1);
  const float flight = (beat.t - 0.54F) / 0.14F;
  pose[leg] = pose[other_leg] = crouch * Vec3{45, 0, 75};
  pose[hips] = pitch(25 * crouch);
  pose[travel].y = 0.25F * std::max(1 - flight * flight, 0.0F);
  pose[hand] = pose[other_hand] =
      beat.along({hanging, {0.05, -0.48, -0.18}, {0.05, -0.15, 0.4}, {0.08, -0.4, 0.25}, hanging});
}

void squat(Pose& pose, Beat beat) {
  const float depth = beat.pulse(0, 0.5, 1);
  pose[leg] = pose[other_leg] = depth * Vec3{80, 8, 110};
  pose[hips] = pitch(32 * depth);
  pose[travel].z = -0.22F * depth;
  pose[hand] = pose[other_hand] = mix(hanging, {0, -0.1, 0.48}, depth);
}

void side_kick(Pose& pose, Beat beat) {
  pose[leg] = beat.along({{}, {25, 10, 55}, {15, 52, 8}, {18, 18, 40}, {}});
  pose[hips] = roll(-16 * beat.pulse(0.1, 0.5, 0.95));
  pose[hand] = pose[other_hand] = mix(hanging, {0.15, -0.35, 0.18}, beat.held());
}

void jog(Pose& pose, Beat beat) {
  pose[hand] = pose[other_hand] = beat.reach({0.02, -0.25, 0.22});
  stride(pose, beat, 6, 1.2);
  for (const Part side : {leg, other_leg}) pose[side].x = 0.55F * pose[side].z;
  pose[travel].y = 0.04F * beat.held() * std::abs(beat.cycle(3));
}

void jumping_jack(Pose& pose, Beat beat) {
  const float open = (beat.rise(0, 0.1) - beat.rise(0.85, 1)) * (1 - beat.cycle(2, 0.25)) / 2;
  const float angle = (6 + 150 * open) * degree;
  pose[hand] = pose[other_hand] = {0.53F * std::sin(angle), -0.53F * std::cos(angle), 0.05};
  pose[leg] = pose[other_leg] = open * Vec3{6, 17, 12};
  pose[travel].y = 0.3F * open * (1 - open);
}

void draw_circle(Pose& pose, Beat beat) {
  pose[hand] = beat.reach({0.18F * beat.cycle(1.8), 0.03F + 0.18F * beat.cycle(1.8, 0.25), 0.44});
}

void golf_swing(Pose& pose, Beat beat) {
  constexpr Vec3 address{-0.15, -0.42, 0.28};
  pose[hand] =
      beat.along({hanging, address, {0.16, 0.12, 0.2}, address, {-0.42, 0.1, 0.2}, hanging});
  pose[other_hand] = mix(hanging, {-0.3F - pose[hand].x, pose[hand].y, pose[hand].z},
                         beat.rise(0, 0.2) - beat.rise(0.8, 1));
  pose[hips] = pitch(20 * beat.held());
  pose[chest] = beat.along({{}, {}, yaw(45), {}, yaw(-50), {}});
}

void stretch(Pose& pose, Beat beat) {
  pose[hand] = pose[other_hand] = beat.reach({0.08, 0.52, 0.03});
  pose[chest] = pose[head] = pitch(-10 * beat.pulse(0.2, 0.5, 0.8));
}

// Look-alikes come early, so that a set of few classes still has some.
constexpr Action solos[] = {
    {"wave", 1.1, wave, salute},
    {"drink", 1.25, drink, answer_phone},
    {"answer-phone", 1.3, answer_phone, drink},
    {"clap", 1, clap, push},
    {"punch", 0.75, punch, throw_ball},
    {"throw", 0.85, throw_ball, punch},
    {"sit-down", 1, sit_down},
    {"stand-up", 0.9, stand_up},
    {"walk", 1.2, walk},
    {"kick", 0.8, kick, side_kick},
    {"pick-up", 1.15, pick_up, bow},
    {"bow", 1, bow, pick_up},
    {"point", 0.9, point, punch},
    {"salute", 0.95, salute, answer_phone},
    {"check-watch", 1.1, check_watch},
    {"push", 0.85, push, clap},
    {"jump", 0.75, jump},
    {"squat", 1.1, squat, pick_up},
    {"side-kick", 0.8, side_kick, kick},
    {"jog", 1.25, jog},
    {"jumping-jack", 1.15, jumping_jack},
    {"draw-circle", 1.1, draw_circle, point},
    {"golf-swing", 1.2, golf_swing},
    {"stretch", 1.4, stretch},
};

}  // namespace

std::span<const Action> solo_actions() { return solos; }

}  // namespace skelkern::synth
