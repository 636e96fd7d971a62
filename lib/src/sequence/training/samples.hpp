#pragma once

#include "sequence/training/lesson.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern::sequence {

// Both draw ticks from varied copies of the passages, rare classes more often than their share.

/// It spans both sides' movements, whether or not sides turn out to matter.
Channels fit_channels(const Lesson& lesson, const RunOptions& run);

/// About `count` rows, with the states at each lag. With `mirror`, half are mirror images.
LabelledRows sample_rows(const Lesson& lesson, const Features& features, std::size_t count,
                         bool mirror, const RunOptions& run);

}  // namespace skelkern::sequence
