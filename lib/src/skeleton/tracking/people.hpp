#pragma once

#include <span>
#include <vector>

#include "skelkern/clip.hpp"

namespace skelkern {

/// When a pose was seen, and what the source calls its body, or -1.
struct Sighting {
  int frame = 0;
  int id = -1;
};

/// One person's poses, at most one a frame, by their places among the sightings.
using PersonSeen = std::vector<int>;

/// Sorts the poses of a whole recording into people, in the order in which the source first gives
/// them. `poses` has one for each sighting, person after person. The source's ids stand unless they
/// come and go, or the Tracker's seats make the bodies travel a tenth less.
std::vector<PersonSeen> follow_people(const Clip& poses, std::span<const Sighting> sightings);

/// The same for what a detector finds, fragments and passers-by among it. People come by prominence
/// (the sum of a body's size times the joints seen), four at most, without those who never stand
/// out.
std::vector<PersonSeen> follow_crowd(const Clip& poses, std::span<const Sighting> sightings);

}  // namespace skelkern
