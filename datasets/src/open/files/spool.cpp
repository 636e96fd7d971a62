#include "open/files/spool.hpp"

#include <algorithm>
#include <utility>
#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "skelkern/resources.hpp"

namespace skelkern {

Spool::Ticket Spool::put(Clip clip) {
  constexpr std::size_t bytes_a_clip = 1500;  // with the spare room of the lists that hold it
  constexpr std::size_t always_allowed = 10'000;
  if (const auto most = std::max(memory_ / bytes_a_clip, always_allowed); ++clips_ > most) {
    fail<OutOfRoom>(
        "the list of over {} clips needs more than the {} of memory that may be used; give more "
        "‹memory›, or a longer ‹stride›",
        most, byte_size(memory_));
  }
  const std::size_t bytes =
      std::span(clip.coordinates).size_bytes() + std::span(clip.scores).size_bytes() +
      std::span(clip.times).size_bytes() + std::span(clip.frame_numbers).size_bytes();
  if ((offered_ += bytes) <= budget_) return {.clip = std::move(clip)};
  {
    const std::lock_guard lock(opening_);
    if (!file_) file_.emplace();
  }
  std::size_t offset = written_.fetch_add(bytes);
  Ticket ticket{.offset = offset};
  const auto move_out = [&]<class T>(std::vector<T>& values) {
    const auto taken = std::exchange(values, {});
    file_->write(std::as_bytes(std::span(taken)), offset);
    offset += std::span(taken).size_bytes();
    return taken.size();
  };
  ticket.coordinates = move_out(clip.coordinates);
  ticket.scores = move_out(clip.scores);
  ticket.times = move_out(clip.times);
  ticket.frame_numbers = move_out(clip.frame_numbers);
  ticket.clip = std::move(clip);
  return ticket;
}

Clip Spool::get(const Ticket& ticket) const {
  Clip clip = ticket.clip;
  if (!ticket.offset) return clip;
  std::size_t offset = *ticket.offset;
  const auto move_in = [&](auto& values, std::size_t count) {
    values.resize(count);
    file_->read(std::as_writable_bytes(std::span(values)), offset);
    offset += std::span(values).size_bytes();
  };
  move_in(clip.coordinates, ticket.coordinates);
  move_in(clip.scores, ticket.scores);
  move_in(clip.times, ticket.times);
  move_in(clip.frame_numbers, ticket.frame_numbers);
  return clip;
}

}  // namespace skelkern
