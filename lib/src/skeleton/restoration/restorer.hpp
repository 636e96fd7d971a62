#pragma once

#include <optional>
#include <span>
#include <vector>

#include "skeleton/restoration/pose_model.hpp"
#include "skeleton/restoration/proportions.hpp"

namespace skelkern {

/// What had to be done to a clip.
struct Repairs {
  std::vector<int> lacking{};  ///< Joints that training nearly always saw, and this clip often not.
  std::vector<int> unseen{};   ///< Those of them that it hardly ever shows.
  bool stretched = false;      ///< Its heights had another scale than its widths.

  bool any() const { return stretched || !lacking.empty(); }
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

  Proportions proportions_;
  PoseModel poses_;  // of the joints that training nearly always saw
};

}  // namespace skelkern
