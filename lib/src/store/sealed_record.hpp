#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/record.hpp"
#include "store/file_kind.hpp"

namespace skelkern {

/// A file that holds one record and its checksum, so that damage is refused rather than misread.
void write_sealed(FileKind kind, Record record, const std::filesystem::path& file);
Record read_sealed(FileKind kind, const std::filesystem::path& file);
Record read_sealed(FileKind kind, std::string_view bytes, const std::string& name);

}  // namespace skelkern
