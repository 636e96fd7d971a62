#pragma once

#include <optional>
#include <string>
#include <vector>

#include "layouts/space.hpp"
#include "skelkern/layout.hpp"

namespace skelkern {

/// Where the joints of a file belong.
struct JointMap {
  LayoutPtr layout{};
  std::vector<int> places{};  ///< For each joint of the file, its joint in the layout, or -1.
  Space space{};              ///< As such files usually come, or as a layout file says.
  std::string grounds{};      ///< For a note on the topic "joints".
};

/// Every joint of a layout in its own order, with so many axes.
JointMap whole_layout(const LayoutPtr& layout, int axes, const Space& space, std::string grounds);

/// For each name, its joint in the layout or -1, whatever the spelling or synonym.
std::vector<int> match_names(const std::vector<std::string>& names, const Layout& layout);

/// The layout cut down to the joints that `places` reaches, in the layout's order.
JointMap part_of_layout(JointMap whole, std::vector<int> places);

/// The built-in layout that has all these names, cut down to them.
std::optional<JointMap> recognise_names(const std::vector<std::string>& names, int axes);

}  // namespace skelkern
