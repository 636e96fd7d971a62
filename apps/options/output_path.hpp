#pragma once

#include <filesystem>

#include "frame/command.hpp"
#include "skelkern/dataset.hpp"

namespace skelkern::cli {

/// Throws now, before any long work, if `output` cannot be written, or would replace a file that
/// the command's other arguments name. An empty path is no output.
void check_output(const Command& command, const std::filesystem::path& output);

/// Throws if clips written to `output` would be read with those of the folder `path` next time.
void check_clips_apart(const std::filesystem::path& output, const std::filesystem::path& path,
                       const Dataset& data);

}  // namespace skelkern::cli
