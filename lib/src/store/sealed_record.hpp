#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/record.hpp"
#include "store/file_image.hpp"

namespace skelkern {

/// A file that holds one record and its checksum, so that damage is refused rather than misread.
FileImage sealed_image(FileKind kind, Record record);
Record read_sealed(FileKind kind, const std::filesystem::path& file);
Record read_sealed(FileKind kind, std::string_view bytes, const std::string& name);

}  // namespace skelkern
