#include "synth/action.hpp"

namespace skelkern::synth {
namespace {

struct Manner {
  std::string_view suffix;
  Movement movement;
};

void crouch(Pose& pose, Beat beat) {
  for (const Part side : {leg, other_leg}) pose[side] += beat.held() * Vec3{28, 12, 52};
}

constexpr std::array<Manner, manner_count> manners{{
    {"", [](Pose&, Beat) {}},
    {"-stooping", [](Pose& pose, Beat beat) { pose[chest] += pitch(32 * beat.held()); }},
    {"-leaning", [](Pose& pose, Beat beat) { pose[chest] += roll(-26 * beat.held()); }},
    {"-twisting", [](Pose& pose, Beat beat) { pose[chest] += yaw(50 * beat.held()); }},
    {"-crouching", crouch},
}};

}  // namespace

Vec3 Beat::reach(Vec3 place) const {
  const float share = held();
  // The hand arcs in front of the body.
  return mix(hanging, place, share) + Vec3{0, 0, 0.6F * share * (1 - share)};
}

Vec3 Beat::along(std::initializer_list<Vec3> points) const {
  const int last = static_cast<int>(points.size()) - 1;
  const float place = std::clamp(t, 0.0F, 1.0F) * last;
  const int from = std::min(static_cast<int>(place), last - 1);
  const float s = place - from;
  const Vec3* at = points.begin();
  // Catmull-Rom, at rest at both ends.
  const auto slope = [&](int i) {
    return i == 0 || i == last ? Vec3{} : 0.5F * (at[i + 1] - at[i - 1]);
  };
  return mix(at[from], at[from + 1], ease(s)) +
         s * (1 - s) * ((1 - s) * slope(from) - s * slope(from + 1));
}

void stride(Pose& pose, Beat beat, float steps, float effort) {
  const float strength = effort * (beat.rise(0, 0.15) - beat.rise(0.85, 1));
  const float swing = strength * beat.cycle(steps / 2);
  const float lift = strength * beat.cycle(steps / 2, 0.3);
  pose[leg] += {22 * swing + 8 * strength, 0, 8 * strength + 45 * std::max(lift, 0.0F)};
  pose[other_leg] += {-22 * swing + 8 * strength, 0, 8 * strength + 45 * std::max(-lift, 0.0F)};
  pose[hand].z -= 0.15F * swing;
  pose[other_hand].z += 0.15F * swing;
  pose[chest] += yaw(5 * swing);
}

Variant variant(std::span<const Action> actions, int index) {
  const Action& action = actions[index % actions.size()];
  const Manner& manner = manners.at(index / actions.size());
  return {std::string(action.name).append(manner.suffix), &action, manner.movement};
}

}  // namespace skelkern::synth
