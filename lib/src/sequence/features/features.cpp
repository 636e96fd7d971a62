#include <array>

#include "sequence/features/features.hpp"

namespace skelkern::sequence {

TickIndex Features::edge(std::size_t window, double slowness) const {
  constexpr std::array<double, windows + 1> shares{0,   0.036, 0.077, 0.136, 0.2,
                                                   0.3, 0.41,  0.55,  0.73,  1};
  return std::max<TickIndex>(
      window, std::llround(shares[window] * behind * pace.action_ticks() * slowness));
}

void Features::put(const Rows& track, TickIndex at, double slowness, std::span<float> row) const {
  constexpr float fading = 0.6F;  // the oldest window is mostly of the action before
  std::ranges::fill(row, 0.0F);
  TickIndex back = 0;
  for (std::size_t window = 0; window < windows; ++window) {
    const auto means = row.subspan(window * track.width(), track.width());
    const TickIndex end = std::max(edge(window + 1, slowness), back + 1);
    const float age = static_cast<float>(window) / (windows - 1);
    const float share = (1 - fading * age * age) / static_cast<float>(end - back);
    for (; back < end; ++back) {
      const auto values = track[at - back];
      for (std::size_t i = 0; i < means.size(); ++i) means[i] += share * values[i];
    }
  }
}

ChannelTracks::ChannelTracks(const Features& features)
    : channels_(features.channels),
      measurer_(features.shape, features.pace),
      measures_(channels_.measures()),
      views_(features.shape.people, Rows(channels_.size())) {}

void ChannelTracks::add(std::span<const float> tick) {
  measurer_.add(tick);
  for (int person = 0; person < std::ssize(views_); ++person) {
    measurer_.put(person, measures_);
    channels_.put(measures_, views_[person].add());
  }
}

void ChannelTracks::forget_before(TickIndex at) {
  for (Rows& view : views_) view.forget_before(at);
}

}  // namespace skelkern::sequence
