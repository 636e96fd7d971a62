#pragma once

#include <span>
#include <vector>

#include "skelkern/clip.hpp"

namespace skelkern {

/// How a source tells its bodies apart.
enum class Bodies {
  placed,  ///< Each has a place of its own, such as a set of columns.
  listed,  ///< They come one by one, with ids or without.
  crowd,   ///< Listed by a detector, which also finds fragments and passers-by.
};

/// When a pose was seen, and what the source calls its body, or -1.
struct Sighting {
  int frame = 0;
  int id = -1;
};

/// One person's poses, at most one a frame, by their places among the sightings.
using PersonSeen = std::vector<int>;

/// Sorts the poses of a whole recording into people: the Tracker's trails, joined where they are
/// never seen at once. `poses` has one for each sighting, person after person. People come in the
/// order in which the source first gives them, but a crowd's by prominence (the sum of a body's
/// size times the joints seen), four at most, and without those who never stand out.
std::vector<PersonSeen> follow_people(const Clip& poses, std::span<const Sighting> sightings,
                                      Bodies kind);

}  // namespace skelkern
