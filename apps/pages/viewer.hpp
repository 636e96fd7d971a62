#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "pages/page.hpp"
#include "skelkern/dataset.hpp"
#include "skelkern/recipe.hpp"

namespace skelkern::pages {

/// Writes the clips as they were read and as `recipe` prepares them. Returns how many fitted.
std::size_t write_viewer(const Dataset& data, const std::string& title, const Recipe& recipe,
                         const std::string& recipe_name, double megabytes,
                         const std::filesystem::path& path, const RunOptions& run);

}  // namespace skelkern::pages
