#pragma once

#include <string_view>

namespace skelkern::pages {

/// A file of apps/pages/assets, which the build embeds.
std::string_view asset(std::string_view name);

}  // namespace skelkern::pages
