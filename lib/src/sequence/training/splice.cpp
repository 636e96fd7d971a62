#include <map>

#include "base/random.hpp"
#include "sequence/frames/cast.hpp"
#include "sequence/training/splice.hpp"

namespace skelkern::sequence {
namespace {

// Grows one passage.
class Splicer {
 public:
  Splicer(const TickShape& shape, const Pace& pace, Random& random)
      : shape_(shape), pace_(pace), random_(random), passage_{Rows(shape.width())} {}

  void add(const Snippet& snippet) {
    const Rows& ticks = snippet.ticks;
    const bool is_pose = stray(ticks, 0, ticks.end() - 1, shape_) < still_liveliness;
    Point shift;
    if (!last_.empty())
      shift = point_in(last_, TickShape::centre_at) - point_in(ticks[0], TickShape::centre_at);
    rest_until(shifted(ticks[0], shift), is_pose);
    const TickIndex start = passage_.ticks.end();
    for (TickIndex at = 0; at < std::max<TickIndex>(ticks.end(), pace_.ticks(0.2)); ++at)
      passage_.ticks.add(last_ = shifted(ticks[at], shift));
    actions_.push_back({snippet.label, start, passage_.ticks.end() - 1});
    was_pose_ = is_pose;
  }

  Passage finish() {
    if (!was_pose_) rest_until(last_, false);
    passage_.states.assign(passage_.ticks.end(), Passage::background);
    for (const Bout& action : actions_) passage_.label(action);
    passage_.made_up = true;
    return std::move(passage_);
  }

 private:
  std::vector<float> shifted(std::span<const float> tick, Point shift) const {
    std::vector<float> moved(tick.begin(), tick.end());
    for (int person = 0; person < shape_.people; ++person) {
      const auto centre =
          std::span(moved).subspan(person * shape_.body() + TickShape::centre_at, 3);
      put_point(centre, point_in(centre, 0) + shift);
    }
    return moved;
  }

  // To rest in a pose that is itself an action would be to perform it.
  void rest_until(const std::vector<float>& next, bool is_pose) {
    constexpr double share_without_rest = 0.25;
    constexpr double most_jitter = 0.015;  // body sizes
    if (last_.empty() && is_pose) return;
    const bool rests = !(is_pose && was_pose_) && random_.uniform() > share_without_rest;
    const int count =
        pace_.ticks(pace_.action * (rests ? random_.uniform(0.3, 2.2) : random_.uniform(0, 0.2)));
    const double jitter = random_.uniform(0, most_jitter) * next[0];
    const double moves =
        rests ? std::min(random_.uniform(0.2, 1) * pace_.action_ticks() / count, 1.0) : 1;
    const double sets_off = (1 - moves) * (was_pose_ ? 0 : is_pose ? 1 : random_.uniform());
    for (int at = 1; at <= count; ++at) {
      const auto share =
          static_cast<float>(std::clamp((at / (count + 1.0) - sets_off) / moves, 0.0, 1.0));
      const auto tick = passage_.ticks.add(next);
      for (std::size_t i = 0; i < shape_.people * shape_.body(); ++i) {
        if (!last_.empty() && !std::isnan(last_[i])) tick[i] += (last_[i] - next[i]) * (1 - share);
        const std::size_t place = i % shape_.body();
        if (place >= TickShape::joints_at &&
            static_cast<int>((place - TickShape::joints_at) % 3) < shape_.layout->axes)
          tick[i] += static_cast<float>(jitter * random_.uniform(-1, 1));
      }
    }
  }

  const TickShape& shape_;
  const Pace& pace_;
  Random& random_;
  Passage passage_;
  std::vector<Bout> actions_;
  std::vector<float> last_;
  bool was_pose_ = false;
};

}  // namespace

std::vector<Passage> splice(std::span<const Snippet> snippets, const TickShape& shape,
                            const Pace& pace) {
  constexpr std::size_t in_one = 24;
  constexpr std::size_t enough_of_a_class = 12;
  std::map<int, std::vector<const Snippet*>> by_fold;
  for (const Snippet& snippet : snippets) by_fold[snippet.fold].push_back(&snippet);
  Random random(1);
  std::vector<Passage> passages;
  for (std::size_t spliced = 0;
       !snippets.empty() && spliced < enough_of_a_class * pace.usual.size();
       spliced += snippets.size()) {
    for (auto& [fold, own] : by_fold) {
      random.shuffle(own);
      std::ranges::stable_sort(own, {}, &Snippet::subject);
      for (std::size_t first = 0; first < own.size(); first += in_one) {
        Splicer splicer(shape, pace, random);
        for (std::size_t i = first; i < std::min(first + in_one, own.size()); ++i)
          splicer.add(*own[i]);
        Passage& passage = passages.emplace_back(splicer.finish());
        passage.fold = fold;
        passage.repeat = spliced > 0;
      }
    }
  }
  return passages;
}

}  // namespace skelkern::sequence
