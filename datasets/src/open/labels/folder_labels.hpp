#pragma once

#include <string>

#include "open/files/harvest.hpp"

namespace skelkern {

/// Gives clips that have no label that of their folder, and a subject where a level of folders
/// is named like one. Fails if it cannot tell which level is the label.
void label_from_folders(Harvest& harvest, const std::string& shown);

}  // namespace skelkern
