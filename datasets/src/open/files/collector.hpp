#pragma once

#include "open/files/harvest.hpp"
#include "open/rules.hpp"

namespace skelkern {

/// Where some clips come from.
struct Origin {
  std::string name{};   ///< The file without its extension, or the group.
  std::string shown{};  ///< For messages.
  PathPattern::Fields fields{};
  std::string path{};  ///< `name`, after the folders above it.
};

/// All that a parser gives for one file or group: normalised, labelled and cut.
Harvest collect(const ReadingRules& rules, const Origin& origin,
                const std::function<void(Sink&)>& parse);

}  // namespace skelkern
