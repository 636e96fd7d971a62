#pragma once

#include <string>
#include <string_view>

#include "output/json.hpp"

namespace skelkern::pages {

constexpr double usual_page_megabytes = 40;

/// One self-contained page. `script` is the asset that draws `data`.
std::string page_of(std::string_view script, const cli::Json& data);

}  // namespace skelkern::pages
