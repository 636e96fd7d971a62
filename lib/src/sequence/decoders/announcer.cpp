// Announces a class when its smoothed score reaches a level, and not again until that has rested.

#include <numeric>

#include "sequence/decoders/decoder.hpp"

namespace skelkern::sequence {
namespace {

class Announcer final : public Decoder {
 public:
  Announcer(const Pace& pace, const Dials& dials)
      : level_(dials.at("level")),
        haste_(1 / (1 + dials.at("smoothing") * pace.action_ticks())),
        lead_(pace.ticks(pace.action / 5)),
        rest_(pace.ticks(pace.action / 3)),
        longest_(pace.ticks(pace.action)),
        classes_(pace.usual.size()) {}

  void add(std::span<const float> scores, std::vector<Bout>& settled) override {
    for (int c = 0; c < std::ssize(classes_); ++c) {
      Watched& own = classes_[c];
      const auto states = scores.subspan(c * phases, phases);
      own.score += haste_ * (std::reduce(states.begin(), states.end()) - own.score);
      if (own.score < level_ / 2) {
        own.low = now_;
        own.announced = own.announced && now_ - own.high < rest_;
        continue;
      }
      own.high = now_;
      if (own.announced || !(own.score >= level_)) continue;
      own.announced = true;
      settled.push_back({c, std::max({own.low - lead_, now_ - longest_, TickIndex{0}}), now_});
    }
    ++now_;
  }

  void finish(std::vector<Bout>& /*settled*/) override {}

 private:
  struct Watched {
    double score = 0;
    TickIndex low = 0;  // the latest ticks at which it was under and over half the level
    TickIndex high = 0;
    bool announced = false;
  };

  double level_;
  double haste_;
  TickIndex lead_;  // an action has been going for about this long when its score stirs
  TickIndex rest_;
  TickIndex longest_;
  std::vector<Watched> classes_;
  TickIndex now_ = 0;
};

}  // namespace

Decoding read_announcer(const Settings& settings) {
  return {
      {read_knob(settings,
                 {"level", {0, 2}, {0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.7, 0.8, 0.9}}),
       read_knob(settings, {"smoothing", {0, 2}, {0, 0.04, 0.1, 0.2}})},
      [](const Pace& pace, const Lore& /*lore*/, const Dials& dials) {
        return std::make_unique<Announcer>(pace, dials);
      }};
}

}  // namespace skelkern::sequence
