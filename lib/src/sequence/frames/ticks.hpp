#pragma once

#include <optional>

#include "sequence/frames/pace.hpp"
#include "sequence/frames/rows.hpp"
#include "skeleton/geometry.hpp"
#include "skeleton/wild_joints.hpp"

namespace skelkern::sequence {

/// What a tick holds: a body for each of one or two people, and then the frame's class scores.
/// A body is its size and then points of three numbers, NaN if never seen: the line from its left
/// to its right, its centre, and each joint's offset from that.
struct TickShape {
  static constexpr std::size_t across_at = 1;
  static constexpr std::size_t centre_at = 4;
  static constexpr std::size_t joints_at = 7;

  TickShape(LayoutPtr its_layout, int its_people);
  std::size_t body() const { return joints_at + 3 * joints.size(); }
  std::size_t width() const { return people * body() + layout->scores.size(); }

  LayoutPtr layout;
  int people;
  std::vector<int> joints;  ///< Of the layout: 32 or so at most.
  std::vector<int> twins;   ///< For each, the place of its mirror image; empty if there are none.
  std::vector<int> tips;    ///< The places of a few that are spread over the body.
};

inline Point point_in(std::span<const float> values, std::size_t at) {
  return {values[at], values[at + 1], values[at + 2]};
}

/// How far the liveliest joint of anyone strays from its mean place in ticks [first, last], in body
/// sizes.
double stray(const Rows& ticks, TickIndex first, TickIndex last, const TickShape& shape);

/// Turns uneven frames of one or two people into even ticks. It starts once all have been seen.
class Ticker {
 public:
  /// `cast` has the places of the people in the frames to come.
  Ticker(const TickShape& shape, const Pace& pace, std::span<const int> cast);

  /// Whether someone has been away too long to bridge the gap, or has changed size. If so, use a
  /// new Ticker.
  bool lost(double time) const;
  /// Appends the ticks up to `time`.
  void add(const Clip& clip, int frame, double time, Rows& ticks);
  double time_of(TickIndex tick) const { return start_ + static_cast<double>(tick) * pace_.tick; }

 private:
  struct Person {
    int place = 0;
    Clip held{};  // the latest pose, in which hidden joints move along with the rest
    std::vector<float> before{};  // and the one before it
    WildJointFilter wild_joints{};
    std::optional<double> seen{};
    double size = 0;
    double sizes = 0;  // how many that is the mean of
  };

  bool see(Person& person, const Clip& clip, int frame);
  void put_body(Person& person, float share, std::span<float> body);

  const TickShape& shape_;
  const Pace& pace_;
  std::vector<Person> people_;
  Clip scratch_;
  bool another_body_ = false;  // or a first frame that was wild, with none to show it
  double start_ = 0;
  double latest_ = 0;
  TickIndex count_ = 0;
};

}  // namespace skelkern::sequence
