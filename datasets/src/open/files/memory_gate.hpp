#pragma once

#include <condition_variable>
#include <cstddef>
#include <memory>
#include <mutex>
#include <string_view>

namespace skelkern {

/// Lets threads parse at once only as many files as fit in memory together.
class MemoryGate {
 public:
  explicit MemoryGate(std::size_t memory) : memory_(memory) {}

  /// Room to parse so many bytes of files, held while the result lives. It waits for others to
  /// finish, and throws OutOfRoom if there would be too little even then.
  [[nodiscard]] std::shared_ptr<void> admit(std::size_t file_bytes, std::string_view shown);

 private:
  std::size_t memory_;
  std::size_t in_use_ = 0;
  std::mutex mutex_;
  std::condition_variable freed_;
};

}  // namespace skelkern
