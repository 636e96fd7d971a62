#include "base/files/pending_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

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
  descriptor_ =
      open(destination_.path().parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
  reached_by_ = fmt::format("/proc/self/fd/{}", descriptor_);
  if (access(reached_by_.c_str(), F_OK) == 0) return;

  // Network file systems have no nameless files.
  if (descriptor_ >= 0) close(descriptor_);
  reached_by_ = temporary_.path();
  descriptor_ = open(reached_by_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor_ < 0) destination_.fail_to_write(errno);
  temporary_.hold(fcntl(descriptor_, F_DUPFD_CLOEXEC, 0));
}

PendingFile::~PendingFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

void PendingFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) destination_.fail_to_write(errno);
    if (written > 0) bytes.remove_prefix(written);
  }
}

void PendingFile::commit() {
  // A link cannot replace a file, so the hidden name serves for a moment.
  if (const auto& hidden = temporary_.path(); reached_by_ != hidden) {
    if (linkat(AT_FDCWD, reached_by_.c_str(), AT_FDCWD, hidden.c_str(), AT_SYMLINK_FOLLOW) != 0) {
      destination_.fail_to_write(errno);
    }
    temporary_.hold(fcntl(descriptor_, F_DUPFD_CLOEXEC, 0));
  }
  if (close(std::exchange(descriptor_, -1)) != 0) destination_.fail_to_write(errno);
  temporary_.commit();
}

void write_file(const std::filesystem::path& file, std::string_view bytes) {
  PendingFile pending(file);
  pending.append(bytes);
  pending.commit();
}

void check_writable(const std::filesystem::path& file) { const PendingFile never_committed(file); }

}  // namespace skelkern
