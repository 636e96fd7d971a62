#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "codecs/files/file_buffer.hpp"

namespace skelkern {

/// A file or a link, as an archive lists it.
struct ArchiveMember {
  std::string name{};
  std::size_t position = 0;  ///< Members are quickest to load in this order.
  std::size_t bytes = 0;
  std::string target{};  ///< Of a link: the path that it names, from the top of the archive.
};

/// The members as unpacking would leave them: of two with one name the later, and in place of a
/// link the file or the files that it leads to. A link that leads to no member stays a link.
std::vector<ArchiveMember> as_unpacked(const std::vector<ArchiveMember>& listed,
                                       const std::string& shown);

bool is_archive_name(std::string_view name);

/// A zip, tar, rar or 7z archive, or one compressed file, read as a stream.
class ArchiveFile {
 public:
  /// Checks the sum over a compressed stream. Names that are not UTF-8 are read in `encoding`; with
  /// none, those that cannot be read are left as their bytes.
  ArchiveFile(std::filesystem::path path, const std::string& encoding);
  ArchiveFile(const ArchiveFile&) = delete;
  ArchiveFile& operator=(const ArchiveFile&) = delete;
  ~ArchiveFile();

  const std::filesystem::path& path() const { return path_; }
  const std::vector<ArchiveMember>& members() const { return members_; }
  /// Whether reaching a member means unpacking all that come before it.
  bool solid() const { return solid_; }
  /// Stops after about `most` bytes. May be called from several threads at once.
  FileBuffer load(std::size_t position, const std::string& shown, std::size_t most) const;

 private:
  class Cursor;
  std::vector<ArchiveMember> list(const std::string& encoding);
  std::unique_ptr<Cursor> cursor_before(std::size_t position) const;

  std::filesystem::path path_;
  std::vector<ArchiveMember> members_;
  bool solid_ = true;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Cursor>> idle_;
};

}  // namespace skelkern
