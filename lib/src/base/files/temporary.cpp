#include "base/files/temporary.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <functional>
#include <utility>

#include "skelkern/output.hpp"

namespace skelkern {
namespace {

// The temporaries that exist, where a signal handler can read them without a lock.
std::array<std::atomic<const char*>, 64> live_temporaries{};
std::atomic<bool> temporaries_discarded = false;

void replace_live(const char* from, const char* to) {
  for (auto& slot : live_temporaries) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

// By system calls alone, for a signal handler. False if nothing was removed.
bool remove_tree(int parent, const char* name) {
  if (unlinkat(parent, name, 0) == 0) return true;
  // Another thread may still be finishing a file, so go round for as long as that helps.
  for (bool progress = true; progress;) {
    progress = false;
    const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0) return false;
    alignas(dirent64) std::array<char, 4096> entries{};
    for (ssize_t size = 0; (size = getdents64(folder, entries.data(), entries.size())) > 0;) {
      for (ssize_t at = 0; at < size;) {
        const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
        const std::string_view inner = entry->d_name;
        if (inner != "." && inner != ".." && remove_tree(folder, entry->d_name)) progress = true;
        at += entry->d_reclen;
      }
    }
    close(folder);
    if (unlinkat(parent, name, AT_REMOVEDIR) == 0) return true;
  }
  return false;
}

bool held_by_a_run(const std::filesystem::path& path) {
  const FileHandle file(open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  return file.get() >= 0 && flock(file.get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

}  // namespace

Temporary::Temporary(Destination destination) : destination_(std::move(destination)) {
  // Hashed, since the destination's own name may be as long as a name can be.
  const auto name = std::hash<std::string>()(destination_.path().filename().string());
  path_ = destination_.path().parent_path() / fmt::format(".skelkern-{}-{:x}.tmp", getuid(), name);
  if (held_by_a_run(path_)) destination_.fail_to_write("another run is writing it");
  remove_tree(AT_FDCWD, path_.c_str());
}

Temporary::~Temporary() {
  if (held_.get() < 0) return;
  if (still_held()) remove_tree(AT_FDCWD, path_.c_str());
  replace_live(path_.c_str(), nullptr);
}

void Temporary::hold(int descriptor) {
  if (descriptor < 0) destination_.fail_to_write(errno);
  held_.reset(descriptor);
  replace_live(nullptr, path_.c_str());
  flock(held_.get(), LOCK_EX | LOCK_NB);
}

// Some cluster file systems have no locks, and there a second run takes the name over.
bool Temporary::still_held() const {
  struct stat named {};
  struct stat held {};
  return lstat(path_.c_str(), &named) == 0 && fstat(held_.get(), &held) == 0 &&
         named.st_ino == held.st_ino;
}

void Temporary::commit() {
  if (discarding()) destination_.fail_to_write(EINTR);
  if (!still_held()) destination_.fail_to_write("another run is writing it");
  destination_.pass_access_to(held_.get());
  if (rename(path_.c_str(), destination_.path().c_str()) != 0) destination_.fail_to_write(errno);
}

void discard_unfinished_outputs() noexcept {
  temporaries_discarded = true;
  for (const auto& slot : live_temporaries) {
    if (const char* path = slot) remove_tree(AT_FDCWD, path);
  }
}

bool Temporary::discarding() { return temporaries_discarded; }

}  // namespace skelkern
