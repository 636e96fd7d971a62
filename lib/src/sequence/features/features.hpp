#pragma once

#include "sequence/features/channels.hpp"
#include "sequence/features/measures.hpp"

namespace skelkern::sequence {

/// The first stage: ticks → measures → channels → their means over windows, which grow longer into
/// the past. A row sees nothing after its own tick.
struct Features {
  static constexpr std::size_t windows = 9;

  TickShape shape;
  Pace pace;
  Channels channels;
  double behind;  ///< How far the last window reaches, in typical actions.

  std::size_t size() const { return windows * channels.size(); }
  TickIndex reach(double slowness = 1) const { return edge(windows, slowness); }
  /// `slowness` stretches the windows, which makes the movement seem that much faster.
  void put(const Rows& track, TickIndex at, double slowness, std::span<float> row) const;

 private:
  TickIndex edge(std::size_t window, double slowness) const;
};

/// Measures ticks as they come, and keeps their channels from each person's point of view.
class ChannelTracks {
 public:
  explicit ChannelTracks(const Features& features);

  void add(std::span<const float> tick);
  const std::vector<Rows>& views() const { return views_; }
  void forget_before(TickIndex at);

 private:
  const Channels& channels_;
  Measurer measurer_;
  std::vector<float> measures_;
  std::vector<Rows> views_;
};

}  // namespace skelkern::sequence
