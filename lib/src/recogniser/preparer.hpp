#pragma once

#include <vector>

#include "skeleton/preparation/preparation.hpp"

namespace skelkern {

/// Prepares a clip in the several ways that a recipe's descriptors ask for. The steps with which
/// all the ways begin are taken once.
class Preparer {
 public:
  Preparer(LayoutPtr layout, bool confidences)
      : layout_(std::move(layout)), confidences_(confidences) {}

  /// Returns the way's number. Steps that the layout cannot support are left out.
  std::size_t add_way(Preparation steps);

  /// The clip from each person's point of view, after the steps that all ways share.
  std::vector<Clip> begun(const Clip& clip) const;
  /// Those after the rest of one way.
  std::vector<Clip> finished(std::vector<Clip> views, std::size_t way) const;

 private:
  LayoutPtr layout_;
  bool confidences_;
  std::vector<Preparation> ways_;
  std::size_t shared_ = 0;  // steps
};

}  // namespace skelkern
