#include "sequence/scores/score_feed.hpp"

namespace skelkern::sequence {

Lags lags_of(const Pace& pace) {
  Lags lags{0, pace.ticks(std::min(0.15 * pace.action, 0.45)), pace.ticks(0.3 * pace.action),
            pace.ticks(0.55 * pace.action), pace.ticks(0.85 * pace.action)};
  for (std::size_t i = 1; i < lags.size(); ++i) lags[i] = std::max(lags[i], lags[i - 1] + 1);
  return lags;
}

ScoreFeed::ScoreFeed(const Features& features, const RowScorer& scorer)
    : features_(features),
      scorer_(scorer),
      lags_(lags_of(features.pace)),
      ticks_(features.shape.width()),
      tracks_(features),
      outputs_(lags_.size() * states()) {}

void ScoreFeed::add(std::span<const float> tick) { tracks_.add(ticks_.add(tick)); }

void ScoreFeed::close() {
  length_ = ticks_.end();
  if (length_ == 0) return;
  const std::vector<float> last(ticks_[length_].begin(), ticks_[length_].end());
  for (TickIndex i = 0; i < lags_.back(); ++i) add(last);
}

// Two people's points of view are averaged, so that their order plays no part.
void ScoreFeed::catch_up() {
  constexpr TickIndex batch = 128;
  while (const TickIndex count = std::min(waiting(), batch)) {
    Rows rows(features_.size());
    for (TickIndex i = 0; i < count; ++i) {
      for (const Rows& view : tracks_.views())
        features_.put(view, outputs_.end() + i, 1, rows.add());
    }
    const std::vector<float> scores = scorer_(rows.values());
    const float share = 1 / static_cast<float>(tracks_.views().size());
    for (auto score = scores.begin(); score != scores.end();) {
      const auto output = outputs_.add();
      for (std::size_t view = 0; view < tracks_.views().size(); ++view) {
        for (float& sum : output) sum += share * *score++;
      }
    }
  }
}

void ScoreFeed::forget_before(TickIndex at) {
  ticks_.forget_before(at);
  outputs_.forget_before(at);
  tracks_.forget_before(outputs_.end() - features_.reach() -
                        static_cast<TickIndex>(Features::windows));
}

TickIndex ScoreFeed::wait(Mode mode) const {
  constexpr double longest_live_wait = 0.65;  // seconds
  if (mode != Mode::live) return mode == Mode::offline ? lags_.back() : 0;
  return std::ranges::upper_bound(
      lags_, static_cast<TickIndex>(longest_live_wait / features_.pace.tick))[-1];
}

void ScoreFeed::put_scores(TickIndex at, TickIndex wait, std::span<float> scores) const {
  std::ranges::fill(scores, 0.0F);
  std::size_t lag = 0;
  for (; lag < lags_.size() && lags_[lag] <= wait; ++lag) {
    const auto said = outputs_[at + lags_[lag]].subspan(lag * scores.size());
    for (std::size_t i = 0; i < scores.size(); ++i) scores[i] += said[i];
  }
  for (float& score : scores) score /= static_cast<float>(lag);
}

std::vector<float> ScoreFeed::class_scores(TickIndex at, TickIndex wait) const {
  std::vector<float> by_state(states());
  put_scores(at, wait, by_state);
  std::vector<float> scores(states() / phases);
  for (std::size_t i = 0; i < by_state.size(); ++i) scores[i / phases] += by_state[i];
  for (float& score : scores) score = score > 0 ? std::min(score, 1.0F) : 0;
  return scores;
}

}  // namespace skelkern::sequence
