#pragma once

#include "base/random.hpp"
#include "sequence/frames/ticks.hpp"

namespace skelkern::sequence {

/// Ticks [first, last], counted again from 0, as someone else might have made them before another
/// camera: tilted, of another build, and larger or smaller in movement. `strength` is from 0 to 1.
Rows varied(const Rows& ticks, TickIndex first, TickIndex last, const TickShape& shape, bool mirror,
            double strength, Random& random);

}  // namespace skelkern::sequence
