#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/files/raw_file.hpp"

namespace skelkern {

/// A temporary file, which several threads may use at once. Unless its name is kept, nothing is
/// left behind however the process ends.
class ScratchFile {
 public:
  enum class Name { dropped, kept };

  explicit ScratchFile(Name name = Name::dropped);
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  const std::string& path() const { return path_; }
  void write(std::span<const std::byte> bytes, std::size_t offset) const;
  void read(std::span<std::byte> bytes, std::size_t offset) const;
  const FileHandle& handle() const { return handle_; }

 private:
  std::string folder_;
  std::string path_;  // empty once dropped
  FileHandle handle_;
};

/// The bytes of one file: in memory if it is small, and mapped if it is large.
class FileBuffer {
 public:
  static constexpr std::size_t largest_copy = 32U << 20;

  FileBuffer() = default;
  /// Only the first `most` bytes are read.
  FileBuffer(const std::filesystem::path& path, const std::string& shown, std::size_t most);
  explicit FileBuffer(std::string bytes);
  FileBuffer(const FileHandle& file, std::size_t size, const std::string& shown);

  std::string_view bytes() const { return bytes_; }

 private:
  std::shared_ptr<const void> owner_;
  std::string_view bytes_;
};

}  // namespace skelkern
