#pragma once

#include <filesystem>
#include <string_view>

#include "base/files/destination.hpp"
#include "base/files/temporary.hpp"

namespace skelkern {

/// An output that appears whole or not at all. It has no name until commit(), so that even a killed
/// process leaves nothing, and an earlier file stays as it was. It takes that file's permissions.
class PendingFile {
 public:
  /// Fails at once if the destination cannot be written.
  explicit PendingFile(const std::filesystem::path& destination);

  /// For a library that opens the file itself, in this process. It may be a link.
  const std::filesystem::path& temporary_path() const { return reached_by_; }
  void append(std::string_view bytes);
  void commit();

 private:
  Destination destination_;
  Temporary temporary_;
  std::filesystem::path reached_by_;
  FileHandle file_;
  std::size_t appended_ = 0;
};

/// A folder that appears whole or not at all, as PendingFile does.
class PendingFolder {
 public:
  /// Fails at once if the destination holds anything, or cannot be written.
  explicit PendingFolder(const std::filesystem::path& destination);

  /// `name` is at most one folder deep. May be called from several threads at once.
  void write(const std::filesystem::path& name, std::string_view bytes) const;
  void commit() { temporary_.commit(); }

 private:
  Destination destination_;
  Temporary temporary_;
};

}  // namespace skelkern
