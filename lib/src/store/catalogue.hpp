#pragma once

#include <string>
#include <vector>

#include "base/record.hpp"
#include "skelkern/clip.hpp"

namespace skelkern {

/// What clip and feature files both say of their clips.
struct Catalogue {
  LayoutPtr layout{};
  std::vector<ClipInfo> infos{};
  std::string benchmark{};  ///< Carried for whoever knows what it means; may be empty.
};

Catalogue catalogue_of(const ClipSource& clips, const std::string& benchmark);
Record catalogue_record(const Catalogue& catalogue);
Catalogue catalogue_from(const Record& record);

}  // namespace skelkern
