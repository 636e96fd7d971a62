#include "base/files/pending_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

#include "skelkern/output.hpp"

namespace skelkern {
namespace {

Destination file_destination(const std::filesystem::path& path) {
  Destination destination(path);
  destination.expect_file();
  return destination;
}

}  // namespace

PendingFile::PendingFile(const std::filesystem::path& destination)
    : destination_(file_destination(destination)), temporary_(destination_) {
  const mode_t mode = destination_.working_mode();
  file_.reset(
      open(destination_.path().parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode));
  reached_by_ = fmt::format("/proc/self/fd/{}", file_.get());
  if (access(reached_by_.c_str(), F_OK) == 0) return;

  // Network file systems have no nameless files.
  reached_by_ = temporary_.path();
  file_.reset(open(reached_by_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (file_.get() < 0) destination_.fail_to_write(errno);
  temporary_.hold(fcntl(file_.get(), F_DUPFD_CLOEXEC, 0));
}

void PendingFile::append(std::string_view bytes) {
  if (!file_.write(std::as_bytes(std::span(bytes)), appended_)) destination_.fail_to_write(errno);
  appended_ += bytes.size();
}

void PendingFile::commit() {
  // A link cannot replace a file, so the hidden name serves for a moment.
  if (const auto& hidden = temporary_.path(); reached_by_ != hidden) {
    if (linkat(AT_FDCWD, reached_by_.c_str(), AT_FDCWD, hidden.c_str(), AT_SYMLINK_FOLLOW) != 0) {
      destination_.fail_to_write(errno);
    }
    temporary_.hold(fcntl(file_.get(), F_DUPFD_CLOEXEC, 0));
  }
  if (!file_.reset()) destination_.fail_to_write(errno);
  temporary_.commit();
}

PendingFolder::PendingFolder(const std::filesystem::path& destination)
    : destination_(destination), temporary_(destination_) {
  std::error_code error;
  const auto& path = destination_.path();
  const bool replaces = exists(path, error);
  if (replaces && !(is_directory(path, error) && is_empty(path, error))) {
    destination_.fail_to_write("it is in the way; expected a new or empty folder");
  }
  const char* hidden = temporary_.path().c_str();
  if (mkdir(hidden, replaces ? 0700 : 0777) != 0) destination_.fail_to_write(errno);
  temporary_.hold(open(hidden, O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

void PendingFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
  if (Temporary::discarding()) destination_.fail_to_write(EINTR);
  std::error_code error;
  if (name.has_parent_path()) create_directory(temporary_.path() / name.parent_path(), error);
  std::ofstream file(temporary_.path() / name, std::ios::binary);
  file << bytes;
  file.close();
  if (!file) destination_.fail_to_write(errno);
}

void write_file(const std::filesystem::path& file, std::string_view bytes) {
  PendingFile pending(file);
  pending.append(bytes);
  pending.commit();
}

void check_writable(const std::filesystem::path& file) { const PendingFile never_committed(file); }

}  // namespace skelkern
