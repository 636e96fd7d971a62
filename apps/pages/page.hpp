#pragma once

#include <filesystem>
#include <string_view>

#include "frame/json.hpp"

namespace skelkern::pages {

constexpr double usual_page_megabytes = 40;

/// Writes one self-contained page, whole or not at all. `script` is the asset that draws `data`.
void write_page(const std::filesystem::path& path, std::string_view script, const cli::Json& data);

}  // namespace skelkern::pages
