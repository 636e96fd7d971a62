// The likeliest path through rests and bouts. A bout costs something to start, and must pass
// through its phases in turn, for long enough. A bout of the leading path is settled once it has
// been over for the mode's patience.

#include "sequence/decoders/decoder.hpp"

namespace skelkern::sequence {
namespace {

constexpr float impossible = -1e30F;

class Viterbi final : public Decoder {
 public:
  Viterbi(Mode mode, const Pace& pace, const Lore& lore, const Dials& dials)
      : classes_(static_cast<int>(pace.usual.size())),
        patience_(patience_of(pace, mode)),
        longest_(mode == Mode::live ? pace.ticks(pace.longest) : INT64_MAX),
        eagerness_(static_cast<float>(dials.at("eagerness"))),
        rests_(classes_ + 1),
        endings_(2 * (patience_ + 2) * classes_) {
    for (int c = 0; c < classes_; ++c) {
      const double usual = std::min(pace.usual[c], 1.5 * pace.action);
      chains_.emplace_back(phases * pace.ticks(dials.at("shortest") * usual / phases));
      boosts_.push_back(
          static_cast<float>(-dials.at("rarity") * std::log(lore.shares[c] * classes_)));
    }
    // People who record their examples in one order do not keep to it live.
    const double order = mode == Mode::live ? 0 : dials.at("order");
    for (const float chance : lore.order) {
      entries_.push_back(static_cast<float>(
          pace.action_ticks() * (order * (chance + std::log(classes_)) - dials.at("cost"))));
    }
    spread_ = std::ranges::max(entries_) - std::ranges::min(entries_);
    rests_.back().score = 0;
  }

  void add(std::span<const float> scores, std::vector<Bout>& settled) override {
    constexpr float floor = 0.01F;
    constexpr float blur = 0.25F;  // a phase counts this much of its whole class
    const auto starts = starting_paths();
    float resting = 1;
    for (int c = 0; c < classes_; ++c) {
      std::array<float, phases> own{};
      float whole = 0;
      for (int phase = 0; phase < phases; ++phase) {
        resting -= scores[c * phases + phase];
        whole += own[phase] = scores[c * phases + phase] > 0 ? scores[c * phases + phase] : 0;
      }
      for (float& score : own) score = std::log(std::lerp(score, whole, blur) + floor) + boosts_[c];
      advance(chains_[c], starts[c], own);
    }
    const float rest = std::log((resting > 0 ? resting : 0) + floor) - eagerness_;
    for (Path& path : rests_) path.score += rest;
    ++now_;

    Path* best = &rests_.back();
    each_path([&](Path& path) { best = path.score > best->score ? &path : best; });
    const Path leader = *best;
    each_path([&](Path& path) { path.score = std::max(path.score - leader.score, impossible); });
    settle(leader, now_ - patience_, settled);
    if (leader.label >= 0 && now_ - leader.start >= longest_) cut(leader, settled);
  }

  void finish(std::vector<Bout>& settled) override {
    end_bouts();
    const Path leader = std::ranges::max(rests_, {}, &Path::score);
    if (leader.score > impossible / 2) settle(leader, now_, settled);
  }

 private:
  // The best way of being in some state now.
  struct Path {
    float score = impossible;
    int label = -1;  // of the bout under way
    TickIndex start = 0;
    std::int64_t ending = -1;  // that of the bout before: its last tick × classes + its class
  };

  template <class Visit>
  void each_path(const Visit& visit) {
    for (Path& path : rests_) visit(path);
    for (auto& chain : chains_) {
      for (Path& path : chain) visit(path);
    }
  }

  Path& ended(std::int64_t ending) { return endings_[ending % std::ssize(endings_)]; }
  bool is_open(std::int64_t ending) const {
    return ending > settled_ && ending >= now_ * classes_ - std::ssize(endings_);
  }

  void end_bouts() {
    for (int c = 0; now_ > 0 && c < classes_; ++c) {
      const std::int64_t ending = (now_ - 1) * classes_ + c;
      const Path& last = ended(ending) = chains_[c].back();
      if (last.score > rests_[c].score) rests_[c] = {.score = last.score, .ending = ending};
    }
  }

  std::vector<Path> starting_paths() {
    end_bouts();
    const float best = std::ranges::max(rests_, {}, &Path::score).score;
    std::vector<Path> starts(classes_);
    for (int last = 0; last <= classes_; ++last) {
      for (int c = 0; rests_[last].score + spread_ >= best && c < classes_; ++c) {
        const float score = rests_[last].score + entries_[last * classes_ + c];
        if (score > starts[c].score) starts[c] = {score, c, now_, rests_[last].ending};
      }
    }
    return starts;
  }

  // A path moves one link along at each tick, or stays at the last link of a phase.
  static void advance(std::vector<Path>& chain, const Path& start,
                      const std::array<float, phases>& gains) {
    const auto links = std::ssize(chain) / phases;
    for (int phase = phases - 1; phase >= 0; --phase) {
      for (auto link = links - 1; link >= 0; --link) {
        Path& path = chain[phase * links + link];
        const Path& behind = phase + link == 0 ? start : chain[phase * links + link - 1];
        if (link < links - 1 || behind.score > path.score) path = behind;
        path.score += gains[phase];
      }
    }
  }

  // Reports the leader's bouts that ended before `until`, and drops the paths that disagree.
  void settle(const Path& leader, TickIndex until, std::vector<Bout>& settled) {
    const auto known = std::ssize(settled);
    std::int64_t latest = settled_;
    for (auto ending = leader.ending; is_open(ending); ending = ended(ending).ending) {
      if (ending / classes_ >= until) continue;
      latest = std::max(latest, ending);
      settled.insert(settled.begin() + known,
                     {ended(ending).label, ended(ending).start, ending / classes_});
    }
    if (latest == settled_) return;
    settled_ = latest;
    each_path([&](Path& path) {
      auto ending = path.ending;
      while (is_open(ending)) ending = ended(ending).ending;
      if (ending != settled_) path.score = impossible;
    });
  }

  void cut(const Path& leader, std::vector<Bout>& settled) {
    settled.push_back({leader.label, leader.start, now_ - 1});
    settled_ = now_ * classes_ - 1;
    each_path([](Path& path) { path = {}; });
    rests_.back() = {.score = 0, .ending = settled_};
  }

  int classes_;
  TickIndex patience_;
  TickIndex longest_;
  float eagerness_;
  std::vector<float> boosts_;
  std::vector<float> entries_;             // as Lore::order
  float spread_ = 0;                       // of those
  std::vector<std::vector<Path>> chains_;  // for each class
  std::vector<Path> rests_;                // after each class, and before any
  std::vector<Path> endings_;              // a ring of the latest
  std::int64_t settled_ = -1;
  TickIndex now_ = 0;
};

}  // namespace

TickIndex patience_of(const Pace& pace, Mode mode) {
  return pace.ticks(mode == Mode::offline ? 10 * pace.action : 0.2);
}

DecodingByMode read_viterbi(const Settings& settings) {
  const std::vector knobs{
      read_knob(settings, {"eagerness", {-10, 10}, {-0.8, -0.4, 0, 0.4, 0.8, 1.2, 1.6, 2, 2.5}}),
      read_knob(settings, {"cost", {0, 10}, {0.03, 0.08, 0.2, 0.4, 0.7}}),
      read_knob(settings, {"shortest", {0, 2}, {0.2, 0.35, 0.5}}),
      read_knob(settings, {"rarity", {0, 2}, {0, 0.2, 0.4}})};
  const Knob order = read_knob(settings, {"order", {0, 2}, {0, 0.05, 0.15}});
  return [=](Mode mode) {
    Decoding decoding{knobs, [mode](const Pace& pace, const Lore& lore, const Dials& dials) {
                        return std::make_unique<Viterbi>(mode, pace, lore, dials);
                      }};
    if (mode == Mode::offline) decoding.knobs.push_back(order);
    return decoding;
  };
}

}  // namespace skelkern::sequence
