#pragma once

#include <vector>

#include "skelkern/clip.hpp"

namespace skelkern {

/// A tracker's jitter is a fingerprint of one performance: how far its joints go up and down within
/// the body at each frame. Moving, centring, scaling, mirroring or turning a clip about the
/// vertical changes that by one factor at most.
class Tremor {
 public:
  Tremor() = default;
  /// Empty for a clip of under ten frames.
  Tremor(const Clip& clip, float rounding);

  bool empty() const { return travel_.empty(); }
  /// Without jitter, two takes may well be alike.
  bool has_jitter() const { return has_jitter_; }
  /// Tremors that start alike have nearly equal keys.
  float key() const { return key_; }
  /// Over the frames that both have, from the first.
  bool matches(const Tremor& other) const;

 private:
  std::vector<float> travel_;
  float key_ = 0;
  bool has_jitter_ = false;
};

}  // namespace skelkern
