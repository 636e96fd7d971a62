#pragma once

#include <span>
#include <vector>

#include "skelkern/clip.hpp"

// Who acts and who stands by. It goes by movement, never by the order of the people.

namespace skelkern::sequence {

/// Someone less lively than this is standing still.
inline constexpr double still_liveliness = 0.05;

/// The joints that tell most of a movement: the limbs, and the ends of the chains of bones.
std::vector<int> followed_joints(const Layout& layout);

/// Whether the first person is in a frame.
bool in_view(const Clip& clip, int frame);
/// Brings the one pose of `held` up to a frame. Hidden joints move along with the rest.
void hold(Clip& held, const Clip& clip, int frame);

/// Some of a clip's people, in the order given.
Clip with_people(const Clip& clip, std::span<const int> people);
inline Clip alone(const Clip& clip, int person) { return with_people(clip, {&person, 1}); }

/// For each person, how far their liveliest joint strays from its mean place, in their own body's
/// sizes, once jitter is smoothed away. Descriptors are blind to the size of a movement; this is
/// not.
std::vector<double> liveliness(const Clip& clip, double seconds);

/// Whether someone stands still while another moves more.
bool stands_by(std::span<const double> lively, int person);

/// The actor, and then up to `most` − 1 others who may have a part in the action, liveliest first:
/// those who move, and those within the actor's reach.
std::vector<int> cast_around(const Clip& clip, std::span<const double> lively, int actor, int most);

}  // namespace skelkern::sequence
