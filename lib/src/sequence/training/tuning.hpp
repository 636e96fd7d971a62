#pragma once

#include "sequence/detector.hpp"
#include "sequence/training/rehearsal.hpp"

namespace skelkern::sequence {

/// Turns one knob at a time, from the middle of each, to the best of `merit`. A few hundred actions
/// make a rough surface, so a value is judged together with its neighbours.
Dials climb(std::span<const Knob> knobs, const std::function<double(const Dials&)>& merit,
            const RunOptions& run);

/// Sets the detector's dials for a mode: the decoder's, and then the verdict's. `unknowns` is how
/// many unknown actions to expect for each known one. Returns the merit reached.
double tune(Detector& detector, Mode mode, std::span<const Knob> verdict_knobs,
            std::span<const Rehearsed> rehearsed, double unknowns, const RunOptions& run);

}  // namespace skelkern::sequence
