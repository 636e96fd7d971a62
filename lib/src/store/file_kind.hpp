#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace skelkern {

enum class FileKind { clips, features, model };

/// The newest format version that this build reads, and the one that it writes.
constexpr int format_version = 1;

/// What a file's `kind` attribute says.
constexpr std::string_view kind_attribute(FileKind kind) {
  if (kind == FileKind::clips) return "skelkern-clips";
  return kind == FileKind::features ? "skelkern-features" : "skelkern-model";
}

/// Nothing for a folder, a file that is not HDF5, or another program's HDF5 file. Throws Error for
/// one that starts as HDF5 does but is damaged.
std::optional<FileKind> file_kind(const std::filesystem::path& file);

}  // namespace skelkern
