#include "synth/performer.hpp"

#include <utility>

namespace skelkern::synth {
namespace {

// Standard deviations, for each part in its own units.
constexpr Pose spread_of(float travel_by, float trunk_by, float hand_by, float leg_by) {
  const Vec3 trunk{trunk_by, trunk_by, trunk_by / 2};
  const Vec3 wrist{hand_by, hand_by, hand_by};
  const Vec3 limb{leg_by, leg_by / 2, leg_by};
  return {{{travel_by, 0, travel_by}, 0.5F * trunk, trunk, 2 * trunk, wrist, wrist, limb, limb}};
}

constexpr Pose posture_spread = spread_of(0, 3, 0.015, 2.5);
constexpr Pose style_spread = spread_of(0, 4, 0.045, 4);
constexpr Pose sway_spread = spread_of(0.008, 1.2, 0.01, 1);
constexpr int frames_between_sways = 25;

Pose scatter_pose(Random& random, const Pose& spread) {
  Pose pose;
  for (int part = 0; part < part_count; ++part) pose[part] = scatter(random, spread[part]);
  return pose;
}

float factor(Random& random, double spread) {
  return static_cast<float>(std::exp(spread * std::clamp(random.normal(), -2.5, 2.5)));
}

}  // namespace

std::uint64_t key_of(std::string_view name) {
  std::uint64_t key = 0;
  for (const unsigned char letter : name) key = key * 131 + letter;
  return key;
}

Random draws(std::uint64_t seed, Purpose purpose, std::initializer_list<std::uint64_t> keys) {
  Random random(seed, static_cast<std::uint64_t>(purpose));
  for (const std::uint64_t key : keys) random = Random(random.bits(), key);
  return random;
}

Vec3 scatter(Random& random, Vec3 spread) {
  // Three uniform draws of seven bits sum to a near-normal one, at a small part of its cost.
  std::uint64_t bits = random.bits();
  const auto next = [&bits] {
    const int sum = static_cast<int>((bits & 127) + (bits >> 7 & 127) + (bits >> 14 & 127));
    bits >>= 21;
    return (sum - 190.5F) / 64;
  };
  return spread * Vec3{next(), next(), next()};
}

Subject::Subject(std::uint64_t set_seed, int subject_number)
    : seed(set_seed), number(subject_number), left_handed(subject_number % 5 == 3) {
  Random random = draws(seed, Purpose::subject, {static_cast<std::uint64_t>(number)});
  const float height = factor(random, 0.06);
  build = {height * factor(random, 0.03), height * factor(random, 0.07),
           height * factor(random, 0.03), height * factor(random, 0.03)};
  posture = scatter_pose(random, posture_spread);
  for (Vec3& offset : misfit) offset = scatter(random, {0.006, 0.008, 0.008});
  slowness = factor(random, 0.15);
  heading = static_cast<float>(random.uniform(-25, 25));
}

Performance::Performance(const Subject& subject, const Variant& variant, Movement movement,
                         Random& random)
    : movement_(movement), look_alike_(variant.action->look_alike), manner_(variant.manner) {
  Random habit = draws(subject.seed, Purpose::habit,
                       {static_cast<std::uint64_t>(subject.number), key_of(variant.name)});
  vary(habit, 1);
  vary(random, 0.6);
  start_ = static_cast<float>(random.uniform(-0.08, 0.04));
  end_ = static_cast<float>(random.uniform(0.96, 1.08));
}

void Performance::vary(Random& random, float amount) {
  const Pose drift = scatter_pose(random, style_spread);
  for (int part = 0; part < part_count; ++part) drift_[part] += amount * drift[part];
  vigour_ *= factor(random, 0.16 * amount);
  pace_ *= factor(random, 0.18 * amount);
  carelessness_ += amount * static_cast<float>(random.uniform(0, 0.32));
  hurry_ += amount * static_cast<float>(random.uniform(-0.35, 0.35));
}

Pose Performance::at(float t) const {
  t = std::clamp(start_ + t * (end_ - start_), 0.0F, 1.0F);
  const Beat beat{t + hurry_ * t * (1 - t), pace_};
  Pose pose = standing;
  movement_(pose, beat);
  if (look_alike_ != nullptr) {
    Pose other = standing;
    look_alike_(other, beat);
    pose = mix(pose, other, carelessness_);
  }
  manner_(pose, beat);
  // Hands aim at a place, so vigour moves them less than it does the trunk and legs.
  for (const Part part : {hips, chest, head, leg, other_leg}) {
    const float turn = pose[part].y;
    pose[part] = std::min(vigour_, 1.2F) * pose[part] + beat.held() * drift_[part];
    if (part == hips) pose[part].y = turn;
  }
  for (const Part part : {hand, other_hand}) {
    const float raised = std::min(0.15F * beat.held() + 2 * length(pose[part] - hanging), 1.0F);
    pose[part] = mix(hanging, pose[part], 0.7F + 0.3F * vigour_) + raised * drift_[part];
  }
  return pose;
}

Presence::Presence(const Subject& subject, Random& random)
    : subject_(subject), random_(random.bits()), from_(wander()), to_(wander()) {}

Pose Presence::wander() { return scatter_pose(random_, sway_spread); }

Figure Presence::next(Pose pose) {
  if (++frame_ == frames_between_sways) {
    frame_ = 0;
    from_ = std::exchange(to_, wander());
  }
  const Pose sway = mix(from_, to_, ease(static_cast<float>(frame_) / frames_between_sways));
  for (int part = 0; part < part_count; ++part) pose[part] += subject_.posture[part] + sway[part];
  return pose_figure(subject_.left_handed ? mirrored(pose) : pose, subject_.build);
}

}  // namespace skelkern::synth
