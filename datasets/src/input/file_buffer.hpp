#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace skelkern {

/// An open file, closed with the object.
class FileHandle {
 public:
  explicit FileHandle(int descriptor) : descriptor_(descriptor) {}
  FileHandle(const FileHandle&) = delete;
  FileHandle& operator=(const FileHandle&) = delete;
  ~FileHandle();

  int get() const { return descriptor_; }

 private:
  int descriptor_;
};

/// A file with no name, so that nothing is left behind however the process ends. Several threads
/// may use it at once.
class ScratchFile {
 public:
  ScratchFile();
  void write(std::span<const std::byte> bytes, std::size_t offset) const;
  void read(std::span<std::byte> bytes, std::size_t offset) const;
  const FileHandle& handle() const { return handle_; }

 private:
  std::string folder_;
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
