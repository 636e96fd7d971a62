#pragma once

#include <filesystem>
#include <string_view>

namespace skelkern {

/// An output that appears whole or not at all. It is written beside its destination and renamed
/// by commit(); until then an earlier file stays as it was.
class PendingFile {
 public:
  /// Fails at once if the destination cannot be written.
  explicit PendingFile(const std::filesystem::path& destination);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  /// For a library that opens the file itself.
  const std::filesystem::path& temporary_path() const { return temporary_; }
  void append(std::string_view bytes);
  void commit();

  /// Removes the temporaries of all pending files. Safe in a signal handler.
  static void discard_all() noexcept;

 private:
  [[noreturn]] void fail_to_write() const;

  std::filesystem::path destination_;
  std::filesystem::path target_;  // the destination, after following a link
  std::filesystem::path temporary_;
  int descriptor_ = -1;
};

}  // namespace skelkern
