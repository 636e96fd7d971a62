#include "open/files/memory_gate.hpp"

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "skelkern/resources.hpp"

namespace skelkern {
namespace {

// A file, its numbers as they are gathered, and the clip that is made of them.
constexpr std::size_t parsed_for_each_byte = 4;
constexpr std::size_t always_parsed = 16'000'000;  // no more than the program itself takes

}  // namespace

MemoryGate::Pass::Pass(MemoryGate& gate, std::size_t file_bytes, std::string_view shown)
    : gate_(gate), need_(parsed_for_each_byte * file_bytes) {
  if (need_ > gate.memory_ && need_ > always_parsed) {
    fail<OutOfRoom>(
        "{}: reading it needs about {} of memory, and may use {}; give more ‹memory›, or split "
        "the file",
        shown, byte_size(need_), byte_size(gate.memory_));
  }
  std::unique_lock lock(gate.mutex_);
  gate.freed_.wait(lock,
                   [&] { return gate.in_use_ == 0 || gate.in_use_ + need_ <= gate.memory_ / 2; });
  gate.in_use_ += need_;
}

MemoryGate::Pass::~Pass() {
  const std::lock_guard lock(gate_.mutex_);
  gate_.in_use_ -= need_;
  gate_.freed_.notify_all();
}

}  // namespace skelkern
