#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "synth/body.hpp"

namespace skelkern::synth {

/// A moment of a performance, and the curves from which movements are made.
struct Beat {
  float t = 0;     ///< From 0 to 1.
  float pace = 1;  ///< Scales how often a repeated stroke is made.

  float rise(float from, float to) const { return ease((t - from) / (to - from)); }
  /// 1 through the middle of the performance.
  float held() const { return rise(0, 0.28) - rise(0.72, 1); }
  /// 1 at `peak` only.
  float pulse(float from, float peak, float to) const { return rise(from, peak) - rise(peak, to); }
  /// A sine wave of about `strokes` periods; `lead` is in periods.
  float cycle(float strokes, float lead = 0) const {
    return std::sin(360 * degree * (strokes * pace * t + lead));
  }
  /// A hand that leaves its rest for `place`, stays there, and returns.
  Vec3 reach(Vec3 place) const;
  /// A smooth curve through evenly timed points.
  Vec3 along(std::initializer_list<Vec3> points) const;
};

/// Changes a standing pose into the pose at a beat.
using Movement = void (*)(Pose&, Beat);

struct Action {
  std::string_view name{};
  float duration = 1;  ///< As a multiple of the median.
  Movement movement = nullptr;
  Movement look_alike = nullptr;  ///< What a careless performance leans towards.
  Movement partner = nullptr;     ///< What a second person does, facing the first.
  float distance = 0;             ///< Metres between the two.
};

std::span<const Action> solo_actions();
std::span<const Action> paired_actions();

/// Strides on the spot, as strong as `effort`: 1 is a walk.
void stride(Pose& pose, Beat beat, float steps, float effort);

/// A class of clips: an action, and the manner in which it is done.
struct Variant {
  std::string name{};
  const Action* action = nullptr;
  Movement manner = nullptr;
};

constexpr int manner_count = 5;

/// Every action plainly, then every action in each further manner.
Variant variant(std::span<const Action> actions, int index);

}  // namespace skelkern::synth
