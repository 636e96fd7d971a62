#include "base/pending_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <utility>

#include "base/fail.hpp"

namespace skelkern {
namespace {

// The temporaries that exist, where a signal handler can read them without a lock.
std::array<std::atomic<const char*>, 64> live_temporaries{};

void replace_live(const char* from, const char* to) {
  for (auto& slot : live_temporaries) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

}  // namespace

PendingFile::PendingFile(const std::filesystem::path& destination)
    : destination_(destination), target_(destination) {
  std::error_code unknown;
  const auto status = std::filesystem::status(destination, unknown);
  if (std::filesystem::exists(status)) {
    // Renaming over a device or a pipe would replace it.
    if (!std::filesystem::is_regular_file(status)) {
      fail("{}: cannot write: it is not a regular file", destination.string());
    }
    if (access(destination.c_str(), W_OK) != 0) fail_to_write();
    target_ = std::filesystem::canonical(destination);
  }
  static std::atomic<int> serial = 0;
  temporary_ = target_.parent_path() / fmt::format(".skelkern-{}-{}.tmp", getpid(), serial++);
  descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail_to_write();
  replace_live(nullptr, temporary_.c_str());
}

PendingFile::~PendingFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (temporary_.empty()) return;
  unlink(temporary_.c_str());
  replace_live(temporary_.c_str(), nullptr);
}

void PendingFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_to_write();
    if (written > 0) bytes.remove_prefix(written);
  }
}

void PendingFile::commit() {
  if (close(std::exchange(descriptor_, -1)) != 0) fail_to_write();
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail_to_write();
  replace_live(temporary_.c_str(), nullptr);
  temporary_.clear();
}

void PendingFile::discard_all() noexcept {
  for (const auto& slot : live_temporaries) {
    if (const char* path = slot) unlink(path);
  }
}

void PendingFile::fail_to_write() const {
  fail("{}: cannot write: {}", destination_.string(), std::generic_category().message(errno));
}

}  // namespace skelkern
