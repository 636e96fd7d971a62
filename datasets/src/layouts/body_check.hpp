#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "skelkern/clip.hpp"

namespace skelkern {

/// How like a person some values are, under one reading. NaN is what they cannot show.
struct BodyFit {
  /// The mean |log| of its bones' lengths over a person's, in the worst of body and hands.
  double misshapen = NAN;
  /// The usual |log| of the change in a bone's length between frames that lie well apart.
  double unsteady = NAN;
  /// From -1 to 1: above 0 if knees bend back and hands reach forward, below 0 in a mirror.
  double handed = NAN;
  /// How far apart the nearest two people's middles are, in sizes of a body.
  double apart = NAN;
};

/// In real bodies and hands, `misshapen` is under 0.2 for a set, though up to 0.44 for a clip of
/// someone who points at the camera. With the joints in another order it is 0.33 to 0.9.
constexpr double plainly_a_body = 0.22;
constexpr double most_misshapen_set = 0.32;
constexpr double most_misshapen_clip = 0.45;

/// The one check of a reading against the data. A count of values fits many readings; sizes,
/// steady bones, handedness and smoothness tell them apart.
class BodyCheck {
 public:
  explicit BodyCheck(const Layout& layout);

  /// Takes the clip's values to be in this layout, whichever it has. A frame of either must have
  /// as many.
  BodyFit operator()(const Clip& clip) const;

  struct Bone {
    int from = 0;
    int to = 0;
    double length = 0;  ///< In a grown person, in cm.
  };
  /// A body or a hand. Each has its own scale, as trackers may normalise them apart.
  struct Part {
    std::vector<Bone> bones{};
    double slack = 0;  ///< In cm. It is added to every length, so that short bones count for less.
  };

 private:
  int axes_;
  std::vector<Part> parts_;
  std::vector<int> limbs_;  // of the left side and then the right, or none
};

/// The median of each measure.
BodyFit usual_fit(std::span<const BodyFit> fits);

/// Smoothness: the mean distance, in x and y, from a point to the one `shift` points on. It is
/// least where `shift` leads to the same joint in the next frame.
double usual_step(std::span<const float> values, std::size_t per_point, std::size_t shift);

}  // namespace skelkern
