#pragma once

#include "base/mirror_map.hpp"
#include "base/settings.hpp"
#include "tensor/pooling.hpp"

// Settings that the descriptors share.

namespace skelkern {

/// A map over [−range, range].
PivotMap read_space_map(const Settings& settings, const PivotMap& fallback);
/// A map over [0, 1].
PivotMap read_time_map(const Settings& settings, const PivotMap& fallback);

/// Extends the mirror map of a code by one channel, whose value mirroring negates or keeps.
/// Pivots lie evenly about 0, so negating a value reverses its code.
void add_mirrored_code(MirrorMap& mirror, const PivotMap& map, bool negated,
                       std::size_t twin_first);

}  // namespace skelkern
