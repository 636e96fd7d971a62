#pragma once

#include "sequence/frames/ticks.hpp"

namespace skelkern::sequence {

/// A root that is flat near zero: a brisk performance is then close to a slow one, and jitter to
/// rest.
inline float damped(float value) {
  constexpr float knee = 0.05F;
  return std::copysign(std::sqrt(std::abs(value) + knee) - std::sqrt(knee), value);
}

/// Measures tick after tick, whatever the unit, the place and, for a body with sides, the heading.
/// Lengths are in half bodies, and speeds for a quarter of a typical action.
class Measurer {
 public:
  Measurer(const TickShape& shape, const Pace& pace);

  /// The sizes of the runs of like measures.
  static std::vector<std::size_t> groups(const TickShape& shape);

  void add(std::span<const float> tick);
  /// Of the latest tick, from one person's point of view. NaN where a joint has never been seen.
  void put(int person, std::span<float> measures) const;

 private:
  struct Body {
    float unit = 1;
    Point centre{};
    double height = 0;  // of the centre, lately
    std::vector<Point> places{};
    std::vector<Point> ways{};  // of each joint's step: up to 1 long, and shorter if it is slow
    std::vector<float> pose{};
    std::vector<float> distances{};
    std::vector<float> inner{};  // the measures that have no direction
    std::vector<float> outer{};  // and those that have
  };

  void measure(std::span<const float> values, const Body& before, Body& body) const;

  const TickShape& shape_;
  float rate_;
  double count_ = 0;
  std::vector<Body> now_;
  std::vector<Body> before_;
  std::vector<float> scores_;
};

}  // namespace skelkern::sequence
