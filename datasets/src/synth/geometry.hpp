#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace skelkern::synth {

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(float k, Vec3 a) { return {k * a.x, k * a.y, k * a.z}; }
constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 mix(Vec3 from, Vec3 to, float share) { return from + share * (to - from); }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline Vec3 unit(Vec3 a) { return (1 / std::max(length(a), 1e-6F)) * a; }

/// From 0 to 1, starting and ending at rest, as `t` goes from 0 to 1.
constexpr float ease(float t) {
  t = std::clamp(t, 0.0F, 1.0F);
  return t * t * (3 - 2 * t);
}

constexpr float degree = std::numbers::pi_v<float> / 180;

/// Angles in degrees, held in a Vec3 so that they add and mix: forward, to the right about the
/// vertical, and over to the right.
constexpr Vec3 pitch(float degrees) { return {degrees, 0, 0}; }
constexpr Vec3 yaw(float degrees) { return {0, degrees, 0}; }
constexpr Vec3 roll(float degrees) { return {0, 0, degrees}; }

/// Which way a part of the body points.
struct Axes {
  Vec3 right{1, 0, 0};
  Vec3 up{0, 1, 0};
  Vec3 forward{0, 0, 1};

  Vec3 operator()(float x, float y, float z) const { return x * right + y * up + z * forward; }
  Vec3 operator()(Vec3 local) const { return (*this)(local.x, local.y, local.z); }

  /// By yaw, then pitch, then roll.
  Axes turned(Vec3 angles) const {
    Axes axes = *this;
    swing(axes.forward, axes.right, angles.y);
    swing(axes.up, axes.forward, angles.x);
    swing(axes.up, axes.right, angles.z);
    return axes;
  }

 private:
  static void swing(Vec3& axis, Vec3& towards, float degrees) {
    if (degrees == 0) return;
    const float cosine = std::cos(degrees * degree);
    const float sine = std::sin(degrees * degree);
    const Vec3 before = axis;
    axis = cosine * axis + sine * towards;
    towards = cosine * towards - sine * before;
  }
};

}  // namespace skelkern::synth
