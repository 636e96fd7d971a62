#pragma once

#include <sys/types.h>

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>

namespace skelkern {

/// A file that several threads read and write at once, each at its own offsets.
class RawFile {
 public:
  /// Opens `path`, or creates it with `mode`. Errors speak of `name`.
  RawFile(const std::filesystem::path& path, std::string name, mode_t mode = 0666);
  RawFile(const RawFile&) = delete;
  RawFile& operator=(const RawFile&) = delete;
  ~RawFile();

  int descriptor() const { return descriptor_; }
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
    write_bytes(offset, std::as_bytes(values));
  }
  template <class T, std::size_t extent>
  void read(std::size_t offset, std::span<T, extent> values) const {
    read_bytes(offset, std::as_writable_bytes(values));
  }

 private:
  void write_bytes(std::size_t offset, std::span<const std::byte> bytes) const;
  void read_bytes(std::size_t offset, std::span<std::byte> bytes) const;
  [[noreturn]] void fail_to(const char* action, int error) const;

  std::string name_;
  int descriptor_;
};

}  // namespace skelkern
