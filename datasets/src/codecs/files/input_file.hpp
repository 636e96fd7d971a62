#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace skelkern {

/// A file's contents, whether from disk, an archive or memory. Parsers see nothing else.
struct InputFile {
  std::string name{};  ///< Its path below the folder or archive that was opened, with `/`.
  std::string_view bytes{};
  std::string place{};           ///< What messages put before the name: `data/`, `data.zip: `.
  std::filesystem::path path{};  ///< Empty unless it is a file on disk.
  std::string encoding{};        ///< Of text that has no byte-order mark and is not UTF-8.

  std::string shown() const { return place + name; }
};

/// Of `a/b/Clip.CSV`: `Clip.CSV`, `a/b`, `a/b/Clip` and `csv`.
std::string_view base_name(std::string_view name);
std::string_view folder_of(std::string_view name);
std::string_view without_extension(std::string_view name);
std::string extension_of(std::string_view name);

}  // namespace skelkern
