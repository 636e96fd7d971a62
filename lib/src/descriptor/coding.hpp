#pragma once

#include <cmath>

#include "base/mirror_map.hpp"
#include "base/settings.hpp"
#include "skeleton/geometry.hpp"
#include "tensor/pooling.hpp"

// How the descriptors code their values.

namespace skelkern {

/// A map over [−range, range].
PivotMap read_space_map(const Settings& settings, const PivotMap& fallback);
/// A map over [0, 1].
PivotMap read_time_map(const Settings& settings, const PivotMap& fallback);

/// Writes a value's weighted code, and returns its end. For a NaN it leaves what is there.
inline double* put_code(const Channel& channel, double value, double* code) {
  const std::span own(code, channel.map.size());
  if (std::isnan(value)) return code + own.size();
  own[0] = value;
  if (channel.map.pivots > 0) channel.map.encode(value, own);
  for (double& entry : own) entry *= channel.weight;
  return code + own.size();
}

/// The weight of the first person's joint in pooling.
inline float trust_at(const Clip& clip, int frame, int joint) {
  return clip.confidences.empty() ? 1
                                  : clip.confidences[frame * clip.layout->joints.size() + joint];
}

/// The same direction, with a length below 1 that is a half at `half`.
inline Point squashed(Point point, double half) { return point * (1 / (point.length() + half)); }

/// Rates in units of twice their own root mean square, so that tempo and frame rate cancel.
std::vector<float> free_of_tempo(std::vector<float> rates);

/// How the codes of points mirror, given a channel for each axis of each. The first axis is
/// negated, and pivots lie evenly about 0, so that reverses its code.
MirrorMap mirrored_points(const std::vector<Channel>& channels, int axes);

}  // namespace skelkern
