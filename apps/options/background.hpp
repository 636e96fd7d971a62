#pragma once

#include <filesystem>

#include "skelkern/dataset.hpp"
#include "skelkern/model.hpp"

namespace skelkern::cli {

/// The model, ready to stream. Where the clips were cut from longer recordings, those are read
/// again for what lies between the actions.
Model with_background(const Model& model, const Dataset& data, const std::filesystem::path& path,
                      ReadOptions options, const RunOptions& run);

}  // namespace skelkern::cli
