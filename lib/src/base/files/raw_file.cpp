#include "base/files/raw_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "base/fail.hpp"
#include "skelkern/resources.hpp"

namespace skelkern {
namespace {

// pread and pwrite may do less than they were asked.
template <class Call, class Byte>
bool transfer_all(Call call, int descriptor, std::span<Byte> bytes, std::size_t offset) {
  for (std::size_t done = 0; done < bytes.size();) {
    const auto count =
        call(descriptor, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count == 0) errno = EIO;
    if (count <= 0 && errno != EINTR) return false;
    if (count > 0) done += count;
  }
  return true;
}

}  // namespace

bool FileHandle::reset(int descriptor) {
  const int held = std::exchange(descriptor_, descriptor);
  return held < 0 || close(held) == 0;
}

bool FileHandle::write(std::span<const std::byte> bytes, std::size_t offset) const {
  return transfer_all(pwrite, descriptor_, bytes, offset);
}

bool FileHandle::read(std::span<std::byte> bytes, std::size_t offset) const {
  return transfer_all(pread, descriptor_, bytes, offset);
}

RawFile::RawFile(const std::filesystem::path& path, std::string name, mode_t mode)
    : name_(std::move(name)), file_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, mode)) {
  if (descriptor() < 0) fail_to("write", errno);
}

std::size_t RawFile::size() const {
  struct stat status {};
  if (fstat(descriptor(), &status) != 0) fail_to("read", errno);
  return status.st_size;
}

void RawFile::expect_room(std::size_t size) const {
  // Asked first, because a write past this limit raises a signal that ends the process.
  rlimit limit{};
  if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur) {
    fail("{}: cannot write: it needs {}, and the file size limit (ulimit -f) is {}", name_,
         byte_size(size), byte_size(limit.rlim_cur));
  }
  const std::size_t held = this->size();
  if (size <= held) return;
  struct statvfs disk {};
  if (fstatvfs(descriptor(), &disk) == 0 && disk.f_blocks > 0 &&
      size - held > disk.f_bavail * disk.f_frsize) {
    fail("{}: cannot write: no space on the disk: it needs {}, and {} is free", name_,
         byte_size(size), byte_size(disk.f_bavail * disk.f_frsize));
  }
}

void RawFile::reserve(std::size_t size) const {
  expect_room(size);
  if (size <= this->size()) return;
  int error = EINTR;
  while (error == EINTR) error = posix_fallocate(descriptor(), 0, static_cast<off_t>(size));
  if (error == EOPNOTSUPP || error == EINVAL) {
    truncate(size);
  } else if (error != 0) {
    fail_to("write", error);
  }
}

void RawFile::truncate(std::size_t size) const {
  if (ftruncate(descriptor(), static_cast<off_t>(size)) != 0) fail_to("write", errno);
}

bool RawFile::try_lock() const {
  // Some cluster file systems have no locks, which is no reason to stop.
  return flock(descriptor(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void RawFile::prefetch(std::size_t offset, std::size_t size) const {
  posix_fadvise(descriptor(), static_cast<off_t>(offset), static_cast<off_t>(size),
                POSIX_FADV_WILLNEED);
}

void RawFile::write_behind() const { posix_fadvise(descriptor(), 0, 0, POSIX_FADV_DONTNEED); }

void RawFile::read_bytes(std::size_t offset, std::span<std::byte> bytes) const {
  if (file_.read(bytes, offset)) return;
  const int error = errno;
  if (offset + bytes.size() > size()) fail("{}: cannot read: the file is cut short", name_);
  fail_to("read", error);
}

void RawFile::fail_to(const char* action, int error) const {
  fail("{}: cannot {}: {}", name_, action, std::generic_category().message(error));
}

}  // namespace skelkern
