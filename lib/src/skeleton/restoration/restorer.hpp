#pragma once

#include <optional>
#include <span>
#include <vector>

#include "skeleton/restoration/pose_model.hpp"
#include "skeleton/restoration/proportions.hpp"

namespace skelkern {

/// What had to be done to a clip.
struct Repairs {
  std::vector<int> lacking{};  ///< Joints that training mostly saw, and this clip often not.
  /// For each joint of the layout, from 0 to 1: how much of what it did is a guess. Or empty.
  std::vector<float> guessed{};
  bool stretched = false;    ///< Its heights had another scale than its widths.
  bool other_clock = false;  ///< It has times and training had none, or the other way round.

  bool any() const { return stretched || other_clock || !lacking.empty(); }
};

/// Knows what the bodies of a training set look like, and makes a clip from a poorer camera look
/// like them, so that it is centred, scaled and described as they were. It keeps none of their
/// poses.
class Restorer {
 public:
  /// Learns from an even sample of `clips`, so their order counts.
  Restorer(const ClipSource& source, std::span<const std::size_t> clips);
  Restorer(const Record& record, const Layout& layout);
  Record record() const;

  /// The clip must have the training set's layout. Nearly always it is left as it is.
  Repairs restore(Clip& clip) const;

 private:
  Restorer(const std::vector<Clip>& sample, const Layout& layout);

  bool unstretch(Clip& clip) const;
  void complete(Clip& clip) const;

  double frame_seconds_;  // from one frame number to the next; 0 if training had no times
  Proportions proportions_;
  PoseModel poses_;  // of the joints that training mostly saw
};

}  // namespace skelkern
