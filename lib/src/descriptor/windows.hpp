#pragma once

#include <vector>

#include "base/settings.hpp"

namespace skelkern {

/// A stretch of a clip that is pooled and normalised by itself.
struct Window {
  int first = 0;
  int count = 0;
  double place = 0;   ///< Of its middle, from 0 to 1.
  double length = 1;  ///< As a share of the clip.
  float weight = 1;   ///< Each length weighs the same in all, and the weights sum to 1.
};

/// A descriptor's `windows`: lengths as shares of the clip. Those of one length overlap by half
/// or more.
class WindowChoice {
 public:
  explicit WindowChoice(const Settings& settings);

  bool whole_clip_only() const { return lengths_ == std::vector{1.0}; }
  std::vector<Window> within(int frames) const;

 private:
  std::vector<double> lengths_;
};

}  // namespace skelkern
