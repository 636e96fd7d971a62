#pragma once

#include <cstdint>
#include <initializer_list>

#include "base/random.hpp"
#include "synth/action.hpp"

namespace skelkern::synth {

/// What a sequence of draws is for, so that no two purposes share one.
enum class Purpose { subject, habit, length, clip, recording, idle, selection, faults };

Random draws(std::uint64_t seed, Purpose purpose, std::initializer_list<std::uint64_t> keys);
std::uint64_t key_of(std::string_view name);

/// Each axis is normal, with the given spread.
Vec3 scatter(Random& random, Vec3 spread);

/// What stays the same in all of a person's clips.
struct Subject {
  Subject(std::uint64_t set_seed, int subject_number);

  std::uint64_t seed;
  int number;
  bool left_handed;
  Build build{};
  Pose posture{};    ///< Added to every pose.
  Figure misfit{};   ///< Where the sensor's skeleton sits on this body, from the true joints.
  float slowness{};  ///< Scales the length of a clip.
  float heading{};   ///< Degrees from facing the sensor.
};

/// One person's rendering of a movement: their habits in it, and this occasion's accidents.
class Performance {
 public:
  Performance(const Subject& subject, const Variant& variant, Movement movement, Random& random);

  /// `t` runs from 0 to 1.
  Pose at(float t) const;

 private:
  void vary(Random& random, float amount);

  Movement movement_;
  Movement look_alike_;
  Movement manner_;
  Pose drift_{};            // the error of each part when it is far from rest
  float carelessness_ = 0;  // the look-alike's share of the pose
  float vigour_ = 1;
  float pace_ = 1;
  float hurry_ = 0;  // above 0, the first half is the quicker
  float start_ = 0;
  float end_ = 1;
};

/// Adds to each frame's pose what nobody means to do: posture, sway and fidgeting.
class Presence {
 public:
  Presence(const Subject& subject, Random& random);

  /// Call once for each frame.
  Figure next(Pose pose);

 private:
  Pose wander();

  Subject subject_;
  Random random_;
  Pose from_;
  Pose to_;
  int frame_ = 0;
};

}  // namespace skelkern::synth
