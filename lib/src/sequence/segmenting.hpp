#pragma once

#include "sequence/detector.hpp"
#include "sequence/spotter.hpp"

namespace skelkern::sequence {

/// The modes that a Scene runs for a kind of spotting.
std::vector<Mode> modes_for(Spotting spotting);

/// The recording is in the detectors' layout. Offline, events come in the order of their starts.
Segmentation segment(const Detectors& detectors, Recording recording, Spotting spotting);
/// With no scores over time, each frame of an event has the event's score.
Segmentation segment(Spotter& spotter, std::vector<std::string> classes, Recording recording);

}  // namespace skelkern::sequence
