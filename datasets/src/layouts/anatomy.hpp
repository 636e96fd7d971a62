#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "skelkern/layout.hpp"

namespace skelkern {

/// The one name for a joint that trackers call by many: `MidHip`, `SpineBase` and
/// `mixamorig:Hips` all give `pelvis`.
std::string anatomical_name(std::string_view joint);

/// Those of ankles, knees, hips, shoulders and head that the layout has, from the ground up.
std::vector<std::vector<int>> body_levels(const Layout& layout);

/// Fills in whichever of bones, centre, sides and limbs are empty, as far as the names allow.
Layout with_inferred_roles(Layout layout);

}  // namespace skelkern
