#pragma once

#include <span>
#include <vector>

#include "base/record.hpp"
#include "skelkern/clip.hpp"

namespace skelkern {

/// How long a body's bones usually are beside each other, and how much that varies between clips.
class Proportions {
 public:
  /// Learns from each clip's first person.
  Proportions(std::span<const Clip> clips, const Layout& layout);
  Proportions(const Record& record, const Layout& layout);
  Record record() const;

  /// The first person's body_size(), as the bones that are seen tell it; 0 if none is.
  double size_of(const Clip& clip) const;

  /// The factor on heights that gives the first person the usual proportions, if theirs are far
  /// from those and that alone explains it; or else 1. Coordinates that are shares of a picture's
  /// width and height need one, when the picture has another shape than in training.
  double upright_factor(const Clip& clip) const;

 private:
  // For each joint, of the log of its bone's length over the body's size. No bone has deviation 0.
  std::vector<double> means_;
  std::vector<double> deviations_;
};

}  // namespace skelkern
