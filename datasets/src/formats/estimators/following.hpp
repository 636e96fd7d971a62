#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace skelkern {

/// One body in one frame, with nothing to say whose it is.
struct Sighting {
  std::size_t frame = 0;
  std::vector<float> pose{};  ///< joints × axes; NaN for a joint that was not seen.
};

/// One person's sightings, at most one a frame.
using Trail = std::vector<const Sighting*>;

/// Follows people from frame to frame by the likeness of their poses, whatever the order of the
/// sightings. Returns the most prominent first: prominence is the sum, over frames, of the size of
/// a body times the joints seen. Those with under a quarter of the first's are left out, as are
/// all beyond the fourth.
std::vector<Trail> follow_people(std::span<const Sighting> sightings, int axes);

}  // namespace skelkern
