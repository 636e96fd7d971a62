#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "skelkern/layout.hpp"

// MediaPipe lists the hands in the order in which it finds them, and says of each which it is.

namespace skelkern {

/// The headings, such as `hand_0_type` or `handedness_2`, that give the sides of two numbered
/// hands; none if there are not two. The joints of those hands are then renamed as the left and the
/// right.
std::vector<int> settle_hand_slots(const std::vector<std::string>& headings,
                                   std::vector<std::string>& joints);

/// Whether a row whose two slots say this has the right hand in the first.
bool slots_are_crossed(std::string_view first, std::string_view second);

/// Exchanges the hands in joints × `width` values.
void exchange_hands(const Layout& layout, std::span<float> values, int width);

}  // namespace skelkern
