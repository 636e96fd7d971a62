#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <string_view>

namespace skelkern {

/// Lets threads parse at once only as many files as fit in memory together.
class MemoryGate {
 public:
  explicit MemoryGate(std::size_t memory) : memory_(memory) {}

  /// Room to parse so many bytes of files, held while it lives. It waits for others to finish, and
  /// throws OutOfRoom if there would be too little even then.
  class Pass {
   public:
    Pass(MemoryGate& gate, std::size_t file_bytes, std::string_view shown);
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass();

   private:
    MemoryGate& gate_;
    std::size_t need_;
  };

 private:
  std::size_t memory_;
  std::size_t in_use_ = 0;
  std::mutex mutex_;
  std::condition_variable freed_;
};

}  // namespace skelkern
