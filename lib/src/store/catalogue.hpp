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
  bool has_confidences = false;
};

Catalogue catalogue_of(const ClipSource& clips, const std::string& benchmark);
/// The names and sizes alone.
Record entries_record(const std::vector<ClipInfo>& infos);
std::vector<ClipInfo> entries_from(const Record& record);

Record catalogue_record(const Catalogue& catalogue);
Catalogue catalogue_from(const Record& record);

}  // namespace skelkern
