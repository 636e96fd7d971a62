#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "input/file_buffer.hpp"

namespace skelkern {

bool is_archive_name(std::string_view name);

/// A zip, tar, rar or 7z archive, or one compressed file, read as a stream.
class ArchiveFile {
 public:
  struct Member {
    std::string name{};
    std::size_t position = 0;  ///< Members are quickest to load in this order.
  };

  explicit ArchiveFile(std::filesystem::path path);
  ArchiveFile(const ArchiveFile&) = delete;
  ArchiveFile& operator=(const ArchiveFile&) = delete;
  ~ArchiveFile();

  const std::vector<Member>& members() const { return members_; }
  /// Whether reaching a member means unpacking all that come before it.
  bool solid() const { return solid_; }
  /// Stops after about `most` bytes. May be called from several threads at once.
  FileBuffer load(std::size_t position, const std::string& shown, std::size_t most) const;

 private:
  class Cursor;
  std::unique_ptr<Cursor> cursor_before(std::size_t position) const;

  std::filesystem::path path_;
  std::vector<Member> members_;
  bool solid_ = true;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Cursor>> idle_;
};

}  // namespace skelkern
