#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <optional>

#include "codecs/files/file_buffer.hpp"
#include "skelkern/clip.hpp"

namespace skelkern {

/// Keeps clips in memory up to a budget, and the rest in a scratch file. Several threads may use
/// it at once.
class Spool {
 public:
  /// The clip itself, or its shell and the place of its arrays.
  struct Ticket {
    Clip clip{};
    bool has_confidences = false;
    /// Of each array in the order of each_array, in bytes, and then of their end. Empty if the clip
    /// has them itself.
    std::vector<std::size_t> offsets{};
  };

  /// Every clip's names stay in memory, so `memory` bounds their number.
  Spool(std::size_t budget, std::size_t memory) : budget_(budget), memory_(memory) {}
  Ticket put(Clip clip);
  /// Frames [first, first + count).
  Clip get(const Ticket& ticket, int first, int count) const;
  /// Throws OutOfRoom at the clip that is one too many.
  void count_clip();

 private:
  std::size_t budget_;
  std::size_t memory_;
  std::atomic<std::size_t> clips_ = 0;
  std::atomic<std::size_t> offered_ = 0;
  std::atomic<std::size_t> written_ = 0;
  std::mutex opening_;
  std::optional<ScratchFile> file_;
};

}  // namespace skelkern
