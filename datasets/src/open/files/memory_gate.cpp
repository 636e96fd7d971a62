#include "open/files/memory_gate.hpp"

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "skelkern/resources.hpp"

namespace skelkern {

std::shared_ptr<void> MemoryGate::admit(std::size_t file_bytes, std::string_view shown) {
  // A file, its numbers as they are gathered, and the clip that is made of them.
  constexpr std::size_t parsed_for_each_byte = 4;
  constexpr std::size_t always_parsed = 16'000'000;  // no more than the program itself takes
  const std::size_t need = parsed_for_each_byte * file_bytes;
  if (need > memory_ && need > always_parsed) {
    fail<OutOfRoom>(
        "{}: reading it needs about {} of memory, and may use {}; give more ‹memory›, or split "
        "the file",
        shown, byte_size(need), byte_size(memory_));
  }
  const auto release = [this, need](void*) {
    const std::lock_guard lock(mutex_);
    in_use_ -= need;
    freed_.notify_all();
  };
  std::unique_lock lock(mutex_);
  freed_.wait(lock, [&] { return in_use_ == 0 || in_use_ + need <= memory_ / 2; });
  in_use_ += need;
  lock.unlock();  // if the pointer cannot be made, `release` runs at once
  return {nullptr, release};
}

}  // namespace skelkern
