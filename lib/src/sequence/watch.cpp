#include "sequence/watch.hpp"
#include "base/parallel.hpp"

namespace skelkern::sequence {

Watch::Watch(const Detector& detector, std::span<const Mode> its_modes,
             const ScoreObserver& observer, std::span<const int> cast)
    : detector_(detector),
      observer_(observer),
      ticker_(detector.features.shape, detector.features.pace, cast),
      feed_(detector.features, detector.scorer) {
  for (const Mode mode : its_modes) listeners_.push_back({mode, detector.decoder(mode)});
}

void Watch::push(const Clip& clip, int frame, double time, std::vector<Sighted>& sighted) {
  constexpr TickIndex offline_batch = 128;
  Rows ticks(feed_.ticks().width());
  ticker_.add(clip, frame, time, ticks);
  for (TickIndex at = 0; at < ticks.end(); ++at) feed_.add(ticks[at]);
  if (feed_.waiting() >= (listeners_.front().mode == Mode::offline ? offline_batch : 1))
    decode(false, sighted);
}

void Watch::finish(std::vector<Sighted>& sighted) {
  feed_.close();
  decode(true, sighted);
}

void Watch::decode(bool to_the_end, std::vector<Sighted>& sighted) {
  const SerialBlas serial_blas;
  const Pace& pace = detector_.features.pace;
  feed_.catch_up();
  std::vector<float> scores(feed_.states());
  for (auto& [mode, decoder, heard] : listeners_) {
    std::vector<Bout> bouts;
    for (; heard < feed_.ready(mode); ++heard) {
      feed_.put_scores(heard, feed_.wait(mode), scores);
      decoder->add(scores, bouts);
      if (observer_ && mode != Mode::early)
        observer_(detector_, ticker_.time_of(heard), feed_.class_scores(heard, feed_.wait(mode)));
    }
    if (to_the_end) decoder->finish(bouts);
    for (const Bout& bout : bouts) {
      const Evidence evidence(bout, feed_, mode, detector_.gallery_for(mode));
      const auto label = verdict(evidence, detector_.dials_of(mode), detector_.least_stray);
      if (!label) continue;
      sighted.push_back({detector_.classes[*label], evidence.scores[*label],
                         ticker_.time_of(bout.start) - pace.tick / 2,
                         ticker_.time_of(bout.end) + pace.tick / 2, evidence.stray,
                         mode == Mode::early});
    }
  }
  const Listener& slowest = listeners_.front();
  // A bout may be settled this long after its end, and its verdict looks back from there.
  const TickIndex late = 2 * (patience_of(pace, slowest.mode) + 2);
  feed_.forget_before(slowest.heard - late - pace.ticks(pace.longest + 3 * pace.action));
}

double Watch::stray_between(double start, double end) const {
  const auto tick_at = [&](double time) {
    return std::llround((time - ticker_.time_of(0)) / detector_.features.pace.tick);
  };
  const Rows& ticks = feed_.ticks();
  return stray(ticks, std::max<TickIndex>(tick_at(start), ticks.first()),
               std::min<TickIndex>(tick_at(end), ticks.end() - 1), detector_.features.shape);
}

}  // namespace skelkern::sequence
