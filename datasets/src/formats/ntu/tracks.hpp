#pragma once

#include <array>
#include <span>
#include <vector>

#include "facts/ntu.hpp"
#include "skelkern/clip.hpp"

namespace skelkern::ntu {

/// One body in one frame.
struct Sighting {
  int frame = 0;
  std::array<float, 3 * joint_count> joints{};  ///< x y z, or NaN for a joint that was lost.
};

/// The sightings of one body, in the order of their frames. Never empty.
using Track = std::vector<Sighting>;

/// The one or two people among the tracks, the one who moves most first. Ghosts are dropped, and
/// a track that shares no time with a person continues that person.
std::vector<Track> find_actors(std::vector<Track> tracks);

/// Everyone is missing wherever they have no sighting.
Clip clip_of(std::span<const Track> actors, int frames);

}  // namespace skelkern::ntu
