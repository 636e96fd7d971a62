#pragma once

#include <array>

#include "learn/row_learner.hpp"
#include "sequence/features/features.hpp"
#include "skelkern/events.hpp"

namespace skelkern::sequence {

/// Here `early` stands for the announcements alone.
using Mode = Spotting;
inline constexpr std::array modes{Mode::offline, Mode::live, Mode::early};

/// A state is a class in one of its phases: its first, middle or last third.
inline constexpr int phases = 3;

/// The learner scores each state now, and at these ticks before now, with more hindsight.
using Lags = std::array<TickIndex, 5>;
Lags lags_of(const Pace& pace);

/// The second stage: for each tick, a score for each state.
class ScoreFeed {
 public:
  ScoreFeed(const Features& features, const RowScorer& scorer);

  void add(std::span<const float> tick);
  /// Holds the last tick for long enough to give every tick its scores. None may follow.
  void close();
  /// Scores the ticks that were added since it last did. Many at once is faster.
  void catch_up();
  TickIndex waiting() const { return ticks_.end() - outputs_.end(); }
  void forget_before(TickIndex at);

  const Features& features() const { return features_; }
  const Rows& ticks() const { return ticks_; }
  std::size_t states() const { return phases * features_.pace.usual.size(); }
  /// The ticks that a mode waits for a tick's scores.
  TickIndex wait(Mode mode) const;
  /// How many ticks have them.
  TickIndex ready(Mode mode) const { return std::min(outputs_.end() - wait(mode), length_); }
  /// The mean of what each lag up to `wait` says of a tick. They are roughly probabilities.
  void put_scores(TickIndex at, TickIndex wait, std::span<float> scores) const;
  /// The same for whole classes, from 0 to 1.
  std::vector<float> class_scores(TickIndex at, TickIndex wait) const;

 private:
  const Features& features_;
  const RowScorer& scorer_;
  Lags lags_;
  Rows ticks_;
  ChannelTracks tracks_;
  Rows outputs_;  // lags × states
  TickIndex length_ = INT64_MAX;
};

}  // namespace skelkern::sequence
