#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "pages/page.hpp"
#include "skelkern/dataset.hpp"
#include "skelkern/recipe.hpp"

namespace skelkern::pages {

struct ViewerOptions {
  std::string title{};
  std::string recipe_name{};
  double megabytes = usual_page_megabytes;
};

/// Writes the clips as they were read and as `recipe` prepares them. Returns how many fitted.
std::size_t write_viewer(const Dataset& data, const Recipe& recipe, const ViewerOptions& options,
                         const std::filesystem::path& path, const RunOptions& run);

}  // namespace skelkern::pages
