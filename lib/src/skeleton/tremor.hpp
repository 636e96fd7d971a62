#pragma once

#include <vector>

#include "skelkern/clip.hpp"

namespace skelkern {

/// A tracker's jitter is a fingerprint of one performance: how far its joints go up and down at
/// each frame, as a share of the whole. Moving, scaling, mirroring or turning a clip about the
/// vertical leaves that as it is.
class Tremor {
 public:
  Tremor() = default;
  /// Empty for a clip too short or too smooth to have one: two such takes may well be alike.
  Tremor(const Clip& clip, float rounding);

  bool empty() const { return shares_.empty(); }
  /// Equal tremors have nearly equal keys.
  float key() const { return key_; }
  bool matches(const Tremor& other) const;

 private:
  std::vector<float> shares_;
  float key_ = 0;
};

}  // namespace skelkern
