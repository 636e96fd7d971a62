#include "open/files/spool.hpp"

#include <algorithm>
#include <utility>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "skeleton/clip_arrays.hpp"
#include "skelkern/resources.hpp"

namespace skelkern {

void Spool::count_clip() {
  constexpr std::size_t bytes_a_clip = 1500;  // with the spare room of the lists that hold it
  constexpr std::size_t always_allowed = 10'000;
  if (const auto most = std::max(memory_ / bytes_a_clip, always_allowed); ++clips_ > most) {
    fail<OutOfRoom>(
        "the list of over {} clips needs more than the {} of memory that may be used; give more "
        "‹memory›, or a longer ‹stride›",
        most, byte_size(memory_));
  }
}

Spool::Ticket Spool::put(Clip clip) {
  std::size_t bytes = 0;
  each_array(clip, [&](auto member, auto...) { bytes += std::span(clip.*member).size_bytes(); });
  const bool has_confidences = !clip.confidences.empty();
  if ((offered_ += bytes) <= budget_) return {std::move(clip), has_confidences};
  {
    const std::lock_guard lock(opening_);
    if (!file_) file_.emplace();
  }
  std::vector offsets{written_.fetch_add(bytes)};
  each_array(clip, [&](auto member, auto...) {
    const auto values = std::move(clip.*member);
    file_->write(std::as_bytes(std::span(values)), offsets.back());
    offsets.push_back(offsets.back() + std::span(values).size_bytes());
  });
  return {std::move(clip), has_confidences, std::move(offsets)};
}

Clip Spool::get(const Ticket& ticket, int first, int count) const {
  const auto& offsets = ticket.offsets;
  if (offsets.empty())
    return count == ticket.clip.frames ? ticket.clip : ticket.clip.slice(first, count);
  return fetch_frames(ticket.clip, first, count, [&](auto, int array, std::size_t at, auto values) {
    file_->read(std::as_writable_bytes(values), offsets[array] + at * sizeof(values[0]));
    return offsets[array + 1] > offsets[array];
  });
}

}  // namespace skelkern
