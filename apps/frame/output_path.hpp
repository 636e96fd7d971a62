#pragma once

#include <filesystem>

namespace skelkern::cli {

/// Throws now, before any long work, if `output` cannot be written or would replace `input`.
void check_output(const std::filesystem::path& output, const std::filesystem::path& input);

}  // namespace skelkern::cli
