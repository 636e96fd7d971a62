#pragma once

#include <string_view>

#include "skelkern/dataset.hpp"

namespace skelkern {

/// open_dataset for one file in memory.
Dataset open_bytes(std::string_view name, std::string_view bytes, const ReadOptions& options = {});

}  // namespace skelkern
