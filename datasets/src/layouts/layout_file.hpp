#pragma once

#include <string>
#include <vector>

#include "codecs/files/input_file.hpp"
#include "layouts/space.hpp"
#include "skelkern/layout.hpp"

namespace skelkern {

/// A skeleton as a user describes it, and the order of columns in files that name none.
struct LayoutFile {
  LayoutPtr layout{};
  Space space{};
  std::vector<std::string> values{};  ///< Of each joint: `x`, `y`, `z`, `confidence` or `skip`.
  std::vector<std::string> before{};  ///< The roles of the columns before the joints…
  std::vector<std::string> after{};   ///< …and after them.
};

LayoutFile parse_layout_file(const InputFile& file);

}  // namespace skelkern
