#include "codecs/files/file_buffer.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <utility>

#include "base/fail.hpp"

namespace skelkern {
namespace {

std::string last_system_error() { return std::generic_category().message(errno); }

// /tmp is often held in memory, which is what a scratch file is meant to spare.
std::string scratch_folder() {
  const char* chosen = std::getenv("TMPDIR");
  if (chosen != nullptr && *chosen != '\0') return chosen;
  return access("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp";
}

int open_unique(const std::string& folder, std::string& path) {
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) {
    fail("cannot make a temporary file in {}: {}; set TMPDIR to another folder", folder,
         last_system_error());
  }

  return descriptor;
}

}  // namespace

ScratchFile::ScratchFile(Name name)
    : folder_(scratch_folder()),
      path_(folder_ + "/skelkern-XXXXXX"),
      handle_(open_unique(folder_, path_)) {
  if (name == Name::dropped) unlink(std::exchange(path_, {}).c_str());
}

ScratchFile::~ScratchFile() {
  if (!path_.empty()) unlink(path_.c_str());
}

void ScratchFile::write(std::span<const std::byte> bytes, std::size_t offset) const {
  if (handle_.write(bytes, offset)) return;
  fail("cannot write a temporary file in {}: {}; set TMPDIR to a folder with more room", folder_,
       last_system_error());
}

void ScratchFile::read(std::span<std::byte> bytes, std::size_t offset) const {
  if (!handle_.read(bytes, offset)) {
    fail("cannot read a temporary file in {}: {}", folder_, last_system_error());
  }
}

FileBuffer::FileBuffer(const std::filesystem::path& path, const std::string& shown,
                       std::size_t most) {
  const FileHandle file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (file.get() < 0 || fstat(file.get(), &status) != 0) {
    fail("{}: cannot read: {}", shown, last_system_error());
  }
  *this = FileBuffer(file, std::min<std::size_t>(status.st_size, most), shown);
}

FileBuffer::FileBuffer(std::string bytes) {
  const auto kept = std::make_shared<const std::string>(std::move(bytes));
  owner_ = kept;
  bytes_ = *kept;
}

FileBuffer::FileBuffer(const FileHandle& file, std::size_t size, const std::string& shown) {
  if (size > largest_copy) {
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
    if (start == MAP_FAILED) fail("{}: cannot read {} bytes: {}", shown, size, last_system_error());
    owner_.reset(start, [size](void* mapped) { munmap(mapped, size); });
  } else {
    const std::shared_ptr<std::byte[]> copy(new std::byte[size]);
    if (!file.read({copy.get(), size}, 0)) {
      fail("{}: cannot read: {}", shown, last_system_error());
    }
    owner_ = copy;
  }
  bytes_ = {static_cast<const char*>(owner_.get()), size};
}

}  // namespace skelkern
