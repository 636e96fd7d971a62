#pragma once

#include <sys/types.h>

#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <span>
#include <string>

namespace skelkern {

/// An open file, closed with the object.
class FileHandle {
 public:
  explicit FileHandle(int descriptor = -1) : descriptor_(descriptor) {}
  FileHandle(const FileHandle&) = delete;
  FileHandle& operator=(const FileHandle&) = delete;
  ~FileHandle() { reset(); }

  int get() const { return descriptor_; }
  /// Closes the file, and takes over another. These three set `errno` if they return false.
  bool reset(int descriptor = -1);
  bool write(std::span<const std::byte> bytes, std::size_t offset) const;
  bool read(std::span<std::byte> bytes, std::size_t offset) const;

 private:
  int descriptor_;
};

/// A file that several threads read and write at once, each at its own offsets.
class RawFile {
 public:
  /// Opens `path`, or creates it with `mode`. Errors speak of `name`.
  RawFile(const std::filesystem::path& path, std::string name, mode_t mode = 0666);

  int descriptor() const { return file_.get(); }
  std::size_t size() const;
  /// Fails, with the figure, unless the file could grow to `size`.
  void expect_room(std::size_t size) const;
  /// Claims the disk space at once, so that a job which cannot fit fails before it starts.
  void reserve(std::size_t size) const;
  void truncate(std::size_t size) const;
  /// False if someone else holds the file. The hold ends with this object or its process.
  bool try_lock() const;
  /// Starts the disk on bytes that will soon be read.
  void prefetch(std::size_t offset, std::size_t size) const;
  /// Starts the disk on what has been written, and frees the cache of what it already has.
  void write_behind() const;

  template <class T, std::size_t extent>
  void write(std::size_t offset, std::span<T, extent> values) const {
    if (!file_.write(std::as_bytes(values), offset)) fail_to("write", errno);
  }
  template <class T, std::size_t extent>
  void read(std::size_t offset, std::span<T, extent> values) const {
    read_bytes(offset, std::as_writable_bytes(values));
  }

 private:
  void read_bytes(std::size_t offset, std::span<std::byte> bytes) const;
  [[noreturn]] void fail_to(const char* action, int error) const;

  std::string name_;
  FileHandle file_;
};

}  // namespace skelkern
