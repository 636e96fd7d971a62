#pragma once

#include <filesystem>

#include "skelkern/recording.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern {

/// Our own form of table: a row for each body in each frame, and one more for each further span
/// that holds the frame.
void write_csv(const RecordingSource& recordings, const std::filesystem::path& path,
               const RunOptions& run);

}  // namespace skelkern
